package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/markdown"
)

// show writes each styled stretch as ‹styles:text›.
func show(source string) string {
	var merged []markdown.Span
	for _, span := range markdown.Render(source) {
		if last := len(merged) - 1; last >= 0 && merged[last].Style == span.Style {
			merged[last].Text += span.Text
		} else {
			merged = append(merged, span)
		}
	}
	var out strings.Builder
	for _, span := range merged {
		var marks string
		for i, on := range []bool{span.Quote, span.Bold, span.Italic, span.Strike, span.Code, span.Block} {
			if on {
				marks += "qbiscp"[i : i+1]
			}
		}
		if marks += span.Language + span.Link; marks != "" {
			span.Text = "‹" + marks + ":" + span.Text + "›"
		}
		out.WriteString(span.Text)
	}
	return out.String()
}

func TestMarkupBecomesStyleAndLayout(t *testing.T) {
	for source, want := range map[string]string{
		"**tax_2027.csv** says 3 < 5 & 2*4":       "‹b:tax_2027.csv› says 3 < 5 & 2*4",
		"*a* _b_ ***c*** ~~d~~ `e*f*`":            "‹i:a› ‹i:b› ‹bi:c› ‹s:d› ‹c:e*f*›",
		"# Plan\ntext\nmore\n\n\n\n---\nend":      "‹b:Plan›\n\ntext\nmore\n\n———\n\nend",
		"Buy:\n- tea\n  - green\n\n- rice\n\nok":  "Buy:\n\n• tea\n   • green\n• rice\n\nok",
		"3. c\n1. d":                              "3. c\n4. d",
		"```go\nif a < b {\n\t*p = 1\n}\n```":     "‹pgo:if a < b {\n\t*p = 1\n}›",
		"```\nnever closed":                       "‹p:never closed›",
		"> one\n>\n> > two\n\nthree":              "‹q:one\n\ntwo›\n\nthree",
		"| City | °C |\n|--|--|\n| Oslo | 3 |":    "‹b:City› | ‹b:°C›\nOslo | 3",
		`\*a\* &amp; &#20013; ?x=1&copy=2`:        "*a* & 中 ?x=1&copy=2",
		"[it](https://example.org/a_b)":           "‹https://example.org/a_b:it›",
		"![](https://example.org/p.png)":          "‹https://example.org/p.png:https://example.org/p.png›",
		"[Ann](tg://user?id=1) [x](javascript:y)": "Ann x",
		"[Bo](mailto:bo@example.org) <a@b.org>":   "Bo (bo@example.org) a@b.org",
	} {
		assert.Equal(t, want, show(source), source)
	}
}

func TestEmphasisWorksNextToChinese(t *testing.T) {
	for source, want := range map[string]string{
		"**注意：**明天":                "‹b:注意：›明天",
		"**温度：**25°C":              "‹b:温度：›25°C",
		"请在**周五**前看":               "请在‹b:周五›前看",
		"他说**“好”**，然后**（笑）**走了":    "他说‹b:“好”›，然后‹b:（笑）›走了",
		"涨了**50%**左右，**Note:**明天见": "涨了‹b:50%›左右，‹b:Note:›明天见",
	} {
		assert.Equal(t, want, show(source), source)
	}
}

func TestTextThatOnlyLooksLikeMarkupIsKept(t *testing.T) {
	for _, source := range []string{
		"2*4 and 3*5", "(1+2)*3 and (4+5)*6", "2**8 and 3**2", "a * b * c", "单价*3，运费*2",
		"tax_2027.csv and a_b_c.txt", "__init__.py", "_old_.txt", "src/*.go and test/*.go", "*.csv and *.txt",
		"3~5度，明天6~8度", "List<String> and the <b> tag", "<your name>", "<!-- note -->", "**never closed",
		"[1]: https://example.org/source", "https://example.org/a_b_c?q=1&r=2",
	} {
		assert.Equal(t, source, show(source))
	}
}

func TestHTMLIsReadable(t *testing.T) {
	assert.Equal(t, "‹b:Plan›\n• ‹b:tea›\n• ‹https://example.org:rice›\none\ntwo",
		show(`<h2>Plan</h2><ul><li><strong>tea</strong></li><li><a href="https://example.org">rice</a></li></ul><p>one<br>two</p>`))
}

func FuzzAnySourceRenders(f *testing.F) {
	for _, seed := range []string{"***a* `b\nc` [d](e)", "- > 1. ```\nx", "|a|\n|-|\n|`\\|`|", "<a href='x'>*</a>", "~~\xff_"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, span := range markdown.Render(source) {
			assert.NotEmpty(t, span.Text)
			assert.True(t, span.Link == "" || strings.HasPrefix(strings.ToLower(span.Link), "http"), span.Link)
		}
	})
}
