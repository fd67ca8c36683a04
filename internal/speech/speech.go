// Package speech turns recordings into text, through a Whisper-compatible server.
package speech

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/nod/nod/locales"
)

const (
	maxMB      = 25
	maxMinutes = 15
	// Wait bounds one transcription.
	Wait      = 8 * time.Minute
	maxAnswer = 8 << 20
)

// Options name the server. URL is its address, with or without /v1, or the whole URL of its route.
type Options struct{ URL, Model, Key string }

// Client transcribes. Its failures are *locales.Error, except that a call whose context has ended returns the context's error.
type Client struct {
	opts Options
	http *http.Client
}

// New returns a client without contacting the server, or nil if none is named. It uses no proxy: recordings stay at home.
func New(o Options) *Client {
	if o.URL == "" {
		return nil
	}
	return &Client{opts: o, http: &http.Client{
		Timeout:   Wait,
		Transport: &http.Transport{DialContext: (&net.Dialer{Timeout: 10 * time.Second}).DialContext, DisableKeepAlives: true},
	}}
}

// Unset says how to get a server set up.
func Unset(lang locales.Lang, owner bool) string {
	if owner {
		return lang.T("speech.unset.owner")
	}
	return lang.T("speech.unset.others")
}

// Transcribe returns the words in a file. One without any is a failure.
func (c *Client) Transcribe(ctx context.Context, file string) (string, error) {
	if info, err := os.Stat(file); err == nil && info.Size() > maxMB<<20 {
		return "", locales.Fail(nil, "speech.too_large", "Limit", maxMB)
	}
	audio, err := os.ReadFile(file)
	switch {
	case err != nil:
		return "", locales.Fail(err, "speech.gone")
	case len(audio) == 0:
		return "", locales.Fail(nil, "speech.silent")
	case opusLength(audio) > maxMinutes*time.Minute:
		return "", locales.Fail(nil, "speech.too_long", "Limit", maxMinutes)
	}
	got, err := c.post(ctx, "audio"+extensionOf(file), audio)
	if err != nil {
		return "", err
	}
	text := got.words()
	if text == "" {
		return "", locales.Fail(nil, "speech.silent")
	}
	return text, nil
}

// Check sends a moment of silence in the format of a voice note, which not every server takes.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.post(ctx, "audio.ogg", silence)
	return err
}

// extensionOf spells Ogg as every server knows it.
func extensionOf(file string) string {
	extension := strings.ToLower(filepath.Ext(file))
	if extension == ".oga" || extension == ".opus" || extension != ".mp4" && !IsAudio(file) {
		return ".ogg"
	}
	return extension
}

func (c *Client) route() (*url.URL, error) {
	address, err := url.Parse(c.opts.URL)
	if err != nil {
		return nil, locales.Fail(nil, "speech.no_route")
	}
	switch path.Base("/" + address.Path) {
	case "/":
		return address.JoinPath("v1/audio/transcriptions"), nil
	case "v1":
		return address.JoinPath("audio/transcriptions"), nil
	}
	return address, nil
}

func (c *Client) request(ctx context.Context, name string, audio []byte) (*http.Request, error) {
	route, err := c.route()
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	fields := [][2]string{{"model", c.opts.Model}, {"response_format", "verbose_json"}}
	if path.Base(route.Path) == "inference" { // whisper.cpp assumes English; the others refuse "auto"
		fields = append(fields, [2]string{"language", "auto"}, [2]string{"no_language_probabilities", "true"})
	}
	for _, field := range fields {
		_ = form.WriteField(field[0], field[1]) // a buffer takes everything
	}
	part, _ := form.CreateFormFile("file", name)
	_, _ = part.Write(audio)
	_ = form.Close()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, route.String(), &body)
	if err != nil {
		return nil, locales.Fail(nil, "speech.no_route")
	}
	request.Header.Set("Content-Type", form.FormDataContentType())
	if c.opts.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.opts.Key)
	}
	return request, nil
}

func (c *Client) post(ctx context.Context, name string, audio []byte) (got transcript, _ error) {
	request, err := c.request(ctx, name, audio)
	if err != nil {
		return got, err
	}
	response, err := c.http.Do(request)
	var body []byte
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	}
	if err != nil {
		if ctx.Err() != nil {
			return got, ctx.Err()
		}
		if failure, ok := errors.AsType[*net.OpError](err); (!ok || failure.Op != "dial") && os.IsTimeout(err) {
			return got, locales.Fail(err, "speech.slow")
		}
		return got, locales.Fail(err, "speech.unreachable")
	}
	unread := json.Unmarshal(body, &got)
	status := fmt.Errorf("the speech server answered %s", response.Status)
	switch code := response.StatusCode; {
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return got, locales.Fail(status, "speech.refused")
	case code == http.StatusNotFound, code == http.StatusMethodNotAllowed:
		return got, locales.Fail(status, "speech.no_route")
	case code == http.StatusTooManyRequests, code > http.StatusInternalServerError:
		return got, locales.Fail(status, "speech.unreachable")
	case code != http.StatusOK, got.Error != nil: // whisper.cpp reports some failures with 200
		return got, locales.Fail(status, "speech.unreadable")
	case unread != nil, got.Text == nil:
		return got, locales.Fail(unread, "speech.no_route")
	}
	return got, nil
}
