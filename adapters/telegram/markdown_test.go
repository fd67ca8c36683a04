package telegram

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/nod/nod/bot"
)

// shownBy returns the words and web links that a browser shows for a page. Stars and underlining
// are left out: Nod reads them as markup in more places than the spec does, such as inside HTML.
func shownBy(t *testing.T, page string) (words, links []string) {
	root, err := html.Parse(strings.NewReader(page))
	require.NoError(t, err)
	for n := range root.Descendants() {
		if n.Type == html.TextNode && n.Parent.Data != "script" && n.Parent.Data != "style" {
			words = append(words, strings.Fields(strings.NewReplacer("*", " ", "===", " ").Replace(n.Data))...)
		}
		for _, a := range n.Attr {
			if (a.Key == "href" || a.Key == "src") && strings.HasPrefix(a.Val, "http") {
				links = append(links, a.Val)
			}
		}
	}
	return words, links
}

func unescaped(link string) string {
	if plain, err := url.PathUnescape(link); err == nil {
		return plain
	}
	return link
}

func TestEveryExampleOfTheMarkdownSpecKeepsItsTextAndLinks(t *testing.T) {
	folder := os.Getenv("NOD_TEST_DATA")
	if folder == "" {
		t.Skip("NOD_TEST_DATA is unset, so there are no Markdown examples")
	}
	data, err := os.ReadFile(filepath.Join(folder, "markdown", "cases.jsonl"))
	require.NoError(t, err)
	r := sending(t)
	for line := range strings.Lines(string(data)) {
		var example struct{ ID, Markdown, HTML string }
		require.NoError(t, json.Unmarshal([]byte(line), &example))
		r.send(bot.Outgoing{To: toAnn, Text: example.Markdown, Markdown: true})
		messages := r.BotMessages(ann.ID)
		m := messages[len(messages)-1]
		words, links := shownBy(t, example.HTML)
		rest := m.Text
		for _, word := range words {
			var found bool
			if _, rest, found = strings.Cut(rest, word); !assert.True(t, found, "%s: %q lacks %q of %q", example.ID, m.Text, word, example.HTML) {
				break
			}
		}
		reachable := m.Text
		for _, e := range m.Entities {
			reachable += " " + unescaped(e.URL)
		}
		for _, link := range links {
			assert.Contains(t, reachable, strings.TrimPrefix(unescaped(link), "http://"), example.ID)
		}
	}
}

func TestNoTextMakesASendFail(t *testing.T) {
	r := sending(t)
	pieces := append(strings.Split("*,_,`,```,~~,\n,\r\n,\t,> ,- ,|,[,](,),http://a,https://b.org/ü,<,>,</b>,<a href=\"x\">,&#0;,&#xD800;,\\,@bo_b,/x,"+
		"\x00,\xff,\xed\xa0\x80,\u200b,\u202e,👨‍👩‍👧,好", ","), strings.Repeat("\u0301", 4200), strings.Repeat(" ", 4200), strings.Repeat("🙂", 2047))
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 240 {
		text := make([]string, 1+random.IntN(25))
		for j := range text {
			text[j] = pieces[random.IntN(len(pieces))]
		}
		text[random.IntN(len(text))] += "x" // only white space is no message
		out := bot.Outgoing{To: []bot.Address{toAnn, toGroup}[i%2], Text: strings.Join(text, ""), Markdown: i%4 < 2, Passing: i%3 == 0, Draft: i%3 == 0}
		_, err := r.adapter.Send(t.Context(), out)
		require.NoError(t, err, "%q", out.Text)
	}
	for _, m := range r.BotMessages(group) {
		assert.Empty(t, m.Formatted("mention"))
	}
}
