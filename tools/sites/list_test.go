package sites_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/tools"
)

type listed struct {
	URLs    []string
	Skipped int
}

func (w *world) list(args map[string]any) (listed, error) {
	var found listed
	action, err := w.tool.Prepare(w.t.Context(), w.call, tools.JSON(args))
	if err == nil {
		err = json.Unmarshal(action.Args, &found)
	}
	return found, err
}

func (w *world) listIn(content string) (listed, error) {
	path := filepath.Join(w.t.TempDir(), "stored")
	require.NoError(w.t, os.WriteFile(path, []byte(content), 0o600))
	w.call.Files = []tools.File{{Name: "Sites.csv", Path: path}}
	return w.list(map[string]any{"file": "lists/sites.csv"})
}

func TestAListIsReadAsPeopleSaveIt(t *testing.T) {
	const chinese = "我们公司的网站清单\r\n名称,网址\r\n官方网站,a.example\r\n在线商店,https://b.example/x\r\n"
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(chinese)
	require.NoError(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(chinese)
	require.NoError(t, err)
	w := start(t)
	for name, content := range map[string]string{
		"plain":         "a.example\nhttps://b.example/x",
		"windows":       "\ufeffURL\r\n\r\n A.example \r\nhttps://b.example/x\r\n",
		"old mac":       "a.example\rhttps://b.example/x\r",
		"comments":      "# was c.example\nOur sites\n=====\na.example # not d.example\n// e.example\nhttps://b.example/x\n",
		"duplicates":    "a.example\nhttps://a.example/\nhttps://b.example/x\nhttps://b.example:443/x#top\n",
		"one line":      "a.example，https://b.example/x",
		"bullets":       "1. a.example\n- [Shop](https://b.example/x)\n",
		"no header":     "a.example,J.Smith,1.5\nhttps://b.example/x,notes.txt,kim@c.example\n",
		"name is a url": "Site,URL\nBooking.com,a.example\n\"Shop, main\",https://b.example/x\n,\n",
		"numbered":      "#,Name,URL\n1,Booking.com,a.example\n2,Shop,https://b.example/x\n",
		"title":         "sep=;\nSites, March;\n;\nWebsite;Note\na.example;\"moved from\nc.example\"\nWebsite;Note\nhttps://b.example/x;\n",
		"tabs":          "name\tnote\turl\nHome\t\ta.example\nShop\tc.example\thttps://b.example/x\n",
		"gbk":           gbk,
		"utf-16":        wide,
	} {
		found, err := w.listIn(content)
		require.NoError(t, err, name)
		assert.Equal(t, listed{URLs: []string{"a.example", "https://b.example/x"}}, found, name)
	}
}

func TestWhatIsNoAddressIsCountedAndTold(t *testing.T) {
	w := start(t)
	for _, content := range []string{"htp://c.example\na.example\nask Kim\n", "name,url\nOld,n/a\nHome,a.example\nNew,\n"} {
		found, err := w.listIn(content)
		require.NoError(t, err)
		assert.Equal(t, listed{URLs: []string{"a.example"}, Skipped: 2}, found, content)
	}
	assert.Contains(t, w.check("a.example", "ftp://c.example").Card, "Skipped 1 entry that is not a web address: “ftp://c.example”.")
}

func TestAddressesMayComeAsOneString(t *testing.T) {
	found, err := start(t).list(map[string]any{"urls": "a.example,b.example c.example/?ids=1,2\nhttp://d.example/x,e.example、[fd00::1]:81;"})
	require.NoError(t, err)
	assert.Equal(t, listed{URLs: []string{"a.example", "b.example", "c.example/?ids=1,2", "http://d.example/x", "e.example", "[fd00::1]:81"}}, found)
}

func TestAListThatCannotBeUsedSaysWhy(t *testing.T) {
	w := start(t)
	said := func(_ listed, err error) string {
		var failure *tools.Error
		require.ErrorAs(t, err, &failure)
		return failure.Text
	}
	assert.Contains(t, said(w.list(map[string]any{"file": "sites_test.go"})), "I don't have a file")
	assert.Contains(t, said(w.list(map[string]any{"urls": "shop"})), "“shop” is not a web address")
	assert.Contains(t, said(w.listIn("")), "no web address")
	assert.Contains(t, said(w.listIn("PK\x03\x04\x00\x00\x00\x00a.example")), "Save it as text")
	assert.Contains(t, said(w.listIn(strings.Repeat("a.example\n", 220_000))), "larger than 2 MB")
	urls := w.many(2001, fakesite.Site{})
	assert.Contains(t, said(w.listIn(strings.Join(urls, "\n"))), "at most 2000")
	found, err := w.listIn(strings.Join(urls[1:], "\n"))
	require.NoError(t, err)
	assert.Len(t, found.URLs, 2000)
}
