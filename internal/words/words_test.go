package words

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func texts(spans []Span) (all []string) {
	for _, span := range spans {
		all = append(all, span.Text)
	}
	return all
}

func TestSplitAndTerms(t *testing.T) {
	const text = "Don’t去Café，3pm　'ok'!"
	assert.Equal(t, []string{"Don’t", "去", "Café", "，", "3pm", "'", "ok", "'", "!"}, texts(Split(text)))
	assert.Equal(t, []string{"dont", "去", "café", "3pm", "ok"}, Terms(text))
	assert.Empty(t, Terms(" 👍?"))
}

func TestAddressesAndLinks(t *testing.T) {
	for text, want := range map[string][2][]string{
		"mail o'neil+x@mail.example.org.":             {{"o'neil+x@mail.example.org"}, nil},
		"发给a@example.cn，b@example.cn吧":                {{"a@example.cn", "b@example.cn"}, nil},
		"(see https://example.org/a?b=1#c).":          {nil, {"https://example.org/a?b=1#c"}},
		"看看example.org:8080/x和HTTP://example.com，好吗":  {nil, {"example.org:8080/x", "HTTP://example.com"}},
		"send example.com to first.last@example.org!": {{"first.last@example.org"}, {"example.com"}},
		"meet @5 for 3.50, i.e. soon":                 {},
	} {
		assert.Equal(t, want[0], texts(Addresses(text)), text)
		assert.Equal(t, want[1], texts(Links(text)), text)
	}
}

func TestOverlaps(t *testing.T) {
	assert.True(t, Span{Start: 0, End: 3}.Overlaps(Span{Start: 2, End: 4}))
	assert.False(t, Span{Start: 0, End: 3}.Overlaps(Span{Start: 3, End: 4}))
}

func TestNearest(t *testing.T) {
	names := []string{"to", "body", "note", "vote", "check_calendar", "北京"}
	for given, want := range map[string]string{
		"TO": "to", "bodi": "body", "note": "note", "CheckCalendar": "check_calendar", "check-calandr": "check_calendar",
		"do": "", "mote": "", "buddy": "", "南京": "", "": "",
	} {
		got, ok := Nearest(given, names)
		assert.Equal(t, want, got, given)
		assert.Equal(t, want != "", ok, given)
	}
}

func TestClip(t *testing.T) {
	assert.Equal(t, "一二三", Clip("一二三", 3))
	assert.Equal(t, "一二…", Clip("一二三四", 3))
	assert.Equal(t, "…", Clip("一二", 1))
	assert.Empty(t, Clip("一二", 0))
}

func FuzzSpansPointIntoTheirText(f *testing.F) {
	f.Add("给a@example.org看https://example.org/x). Don’t \xff")
	f.Fuzz(func(t *testing.T, text string) {
		for _, find := range []func(string) []Span{Split, Addresses, Links} {
			end := 0
			for _, span := range find(text) {
				require.GreaterOrEqual(t, span.Start, end)
				require.Equal(t, text[span.Start:span.End], span.Text)
				end = span.End
			}
		}
	})
}
