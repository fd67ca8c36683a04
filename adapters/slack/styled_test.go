package slack_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || r == '😀' {
			return r
		}
		return -1
	}, text)
}

func TestBoldBesideChineseLinksAndTablesAreReal(t *testing.T) {
	w := newWorkspace(t)
	w.send(bot.Outgoing{To: toTeam(), Markdown: true, Text: "请在**周五**前看[报告](https://example.org/r)或https://example.org/a_(b)。" +
		"![图](https://example.org/i.png)\n\n| 项目 | 金额 |\n|---|---|\n| 茶 | 3 |\n| 饭 | 40 |"})
	m := w.only(team)
	assert.Equal(t, "请在周五前看报告或https://example.org/a_(b)。图\n\n项目 | 金额\n茶 | 3\n饭 | 40", m.Text)
	assert.Equal(t, m.Text, m.Fallback)
	assert.Subset(t, m.Runs, []fakeslack.Run{
		{Section: "section", Text: "周五", Bold: true},
		{Section: "section", Text: "项目", Bold: true},
		{Section: "section", Text: "报告", Link: "https://example.org/r"},
		{Section: "section", Text: "图", Link: "https://example.org/i.png"},
		{Section: "section", Text: "https://example.org/a_(b)", Link: "https://example.org/a_(b)"},
	})
	assert.False(t, m.Unfurls)
}

func TestASplitKeepsEveryLinkWhole(t *testing.T) {
	w := newWorkspace(t)
	var text strings.Builder
	var want, got []fakeslack.Run
	for i := range 600 {
		link := fakeslack.Run{Section: "section", Text: fmt.Sprint("page number ", i), Link: fmt.Sprintf("https://example.org/%060d", i)}
		want = append(want, link)
		fmt.Fprintf(&text, "[%s](%s),", link.Text, link.Link)
	}
	w.send(bot.Outgoing{To: toTeam(), Markdown: true, Text: text.String()})
	for _, m := range w.Messages(team) {
		for _, run := range m.Runs {
			if run.Link != "" {
				got = append(got, run)
			}
		}
	}
	assert.Equal(t, want, got)
}

// departs matches what the parser reads as ordinary text on purpose: HTML blocks, link definitions and double underscores.
// Around those, it may take a mark for markup where the spec shows it.
var departs = regexp.MustCompile(`(?m)^ *<|^\[.*\]:|__`)

func TestTheSpecsExamplesKeepTheirTextAndLinks(t *testing.T) {
	data := os.Getenv("NOD_TEST_DATA")
	if data == "" {
		t.Skip("NOD_TEST_DATA is not set")
	}
	cases, err := os.ReadFile(filepath.Join(data, "markdown", "cases.jsonl"))
	require.NoError(t, err)
	w := newWorkspace(t)
	for line := range strings.Lines(string(cases)) {
		var c struct{ ID, Markdown, HTML string }
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		id := w.send(bot.Outgoing{To: toTeam(), Text: c.Markdown, Markdown: true})
		m := w.only(team)
		w.Delete(team, string(id))
		text, links := visible(t, c.HTML)
		if departs.MatchString(c.Markdown) {
			text = strings.NewReplacer("*", "", "=", "").Replace(text)
		}
		// More may show than in a browser, such as list marks and unknown tags, but nothing less.
		rest := m.Text
		for _, r := range strings.Join(strings.Fields(text), "") {
			var found bool
			if _, rest, found = strings.Cut(rest, string(r)); !found {
				t.Errorf("%s: %q shows as %q, not %q", c.ID, c.Markdown, m.Text, text)
				break
			}
		}
		reachable := m.Text
		for _, run := range m.Runs {
			reachable += " " + run.Link
		}
		for _, link := range links {
			assert.Contains(t, reachable, link, "%s: %q", c.ID, c.Markdown)
		}
	}
}

// visible returns the text that a browser shows of source, and its web and mail addresses. A relative link leads nowhere in a chat.
func visible(t *testing.T, source string) (text string, links []string) {
	t.Helper()
	page, err := html.Parse(strings.NewReader(source))
	require.NoError(t, err)
	for n := range page.Descendants() {
		if n.Type == html.TextNode && n.Parent.Data != "script" && n.Parent.Data != "style" {
			text += n.Data
		}
		for _, a := range n.Attr {
			if a.Key != "href" && a.Key != "src" {
				continue
			}
			address, err := url.PathUnescape(a.Val)
			require.NoError(t, err)
			if strings.HasPrefix(address, "http") || strings.HasPrefix(address, "mailto:") {
				links = append(links, strings.TrimPrefix(address, "mailto:"))
			}
		}
	}
	return text, links
}

func TestNoTextMakesASendFailOrPings(t *testing.T) {
	w := newWorkspace(t)
	w.ctx = t.Context()
	w.listen(nil)
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{
		"<!channel>", "<@UANN>", "<", "!here", "@", "@everyone", ">", "&", "&lt;", "&#60;", "\\", "*", "**", "_", "~~", "`", "```", "\n```\n",
		"[", "](", ")", "![", "https://example.org/", "slack://user", "|", "\n|-|-|\n", "> ", "- ", "1. ", "# ", "---", "<b>", "</b>", "<br>",
		" ", "    ", "\t", "\n", "\n\n", "\r", "\x00", "\xff", "\u200b", "😀", "周五", "。", "word",
	}
	for i := range 200 {
		channel := "C" + strconv.Itoa(i)
		w.Mention(ann, channel, "go")
		out := bot.Outgoing{To: w.next().From, Markdown: i%3 > 0}
		for state := range 3 {
			for range random.IntN(1 + i%20) {
				count := 1
				if random.IntN(60) == 0 {
					count = random.IntN(4000)
				}
				out.Text += strings.Repeat(pieces[random.IntN(len(pieces))], count)
			}
			out.Passing, out.Draft = state < 2, state < 2
			if state == 2 && i%4 == 0 {
				out.Buttons = yesNo()
			}
			out.Edit = w.send(out)
			require.NotEmpty(t, w.BotMessages(channel))
			for _, m := range w.BotMessages(channel) {
				require.Empty(t, m.Pings, "%q", out.Text)
				require.False(t, m.Unfurls || m.Formatted || m.Streaming && !out.Passing, "%q", out.Text)
			}
		}
	}
}
