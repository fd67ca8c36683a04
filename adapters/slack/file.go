package slack

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

// maxSignInPage is well above the size of Slack's sign-in page.
const maxSignInPage = 1 << 20

// file is a shared file as an event describes it.
type file struct {
	ID, Name, Mimetype, Subtype string
	Size                        int64
	External                    bool   `json:"is_external"`
	URL                         string `json:"url_private"`
	DownloadURL                 string `json:"url_private_download"`
}

func (a *Adapter) attachment(ctx context.Context, f file) bot.File {
	var lookupErr error
	voice := f.Subtype == "slack_audio"
	if f.URL == "" && f.DownloadURL == "" { // in a shared channel, the event holds only the id
		f, lookupErr = a.describe(ctx, f)
	}
	name := cmp.Or(f.Name, f.ID)
	return bot.File{Name: name, Size: f.Size, Voice: voice, Open: func(ctx context.Context) (io.ReadCloser, error) {
		if f.External {
			return nil, locales.Fail(nil, "slack.file_external", "Name", name)
		}
		if lookupErr != nil {
			return nil, fileError(lookupErr, name)
		}
		return a.openFile(ctx, f, name)
	}}
}

func (a *Adapter) describe(ctx context.Context, f file) (file, error) {
	info, _, _, err := a.api.GetFileInfoContext(ctx, f.ID, 0, 0)
	if err != nil {
		return f, err
	}
	return file{
		ID: f.ID, Name: info.Name, Mimetype: info.Mimetype, Size: int64(info.Size),
		External: info.IsExternal, URL: info.URLPrivate, DownloadURL: info.URLPrivateDownload,
	}, nil
}

// openFile streams a file, so that the reader's limit on size is the only one needed.
func (a *Adapter) openFile(ctx context.Context, f file, name string) (io.ReadCloser, error) {
	ctx, cancel := context.WithCancel(ctx)
	r, w := io.Pipe()
	go func() { w.CloseWithError(a.transfers.GetFileContext(ctx, cmp.Or(f.DownloadURL, f.URL), w)) }()
	head, err := io.ReadAll(io.LimitReader(r, maxSignInPage))
	body := download{Reader: io.MultiReader(bytes.NewReader(head), r), pipe: r, cancel: cancel}
	switch {
	case err != nil:
		err = fileError(err, name)
	case f.isSignInPage(head):
		err = locales.Fail(nil, "slack.file_scope", "Name", name)
	default:
		return body, nil
	}
	_ = body.Close()
	return nil, err
}

// isSignInPage reports a web page in place of the file. The size tells it from
// a file that really is HTML, as many banks' ".xls" statements are.
func (f file) isSignInPage(head []byte) bool {
	if len(head) == maxSignInPage || !strings.HasPrefix(http.DetectContentType(head), "text/html") {
		return false
	}
	if f.Size == 0 {
		return f.Mimetype != "text/html"
	}
	return f.Size != int64(len(head))
}

func fileError(err error, name string) error {
	key := "slack.file_failed"
	// The library reports a redirect to the sign-in page only in words.
	if isTokenRefused(err) || status(err) == http.StatusUnauthorized || status(err) == http.StatusForbidden ||
		strings.Contains(err.Error(), "sign-in page") {
		key = "slack.file_scope"
	}
	return locales.Fail(withoutURL(err), key, "Name", name)
}

// download is a file that is still arriving.
type download struct {
	io.Reader
	pipe   *io.PipeReader
	cancel context.CancelFunc
}

func (d download) Close() error {
	d.cancel()
	return d.pipe.Close()
}
