package web_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/web"
)

const budget = 400

// script is a model that gives its answers, and then fails.
type script struct{ answers, asked []string }

func (*script) Budget(context.Context, int) int { return budget }

func (s *script) Ask(_ context.Context, q tools.Question) (string, error) {
	if s.asked = append(s.asked, q.Text); len(s.asked) > len(s.answers) {
		return "", errors.New("down")
	}
	return s.answers[len(s.asked)-1], nil
}

func about(t *testing.T, page string, call tools.Call) string {
	sites := fakesite.New()
	defer sites.Close()
	sites.Set("page.example", fakesite.Page(http.StatusOK, "text/plain", page))
	result, err := use(t, web.Fetch(egress.New(sites.Options())), call, map[string]string{"url": "page.example/a", "question": call.Message + " page.example/a"})
	require.NoError(t, err)
	assert.Contains(t, result.Card, "https://page.example/a")
	return result.Card
}

func TestAnAnswerIsInTheRequestsLanguageAndHasThePagesFigures(t *testing.T) {
	const english, chinese = "The ferry runs from May. It takes 1,200 people and three buses.", "渡轮每天八班，票价 45 元。"
	for _, c := range []struct {
		page, message, want string
		answers             []string
	}{
		{english, "总结一下这个网页", "渡轮5月开航，可载1200人和3辆巴士。", []string{"The ferry is big.", "渡轮5月开航，可载1200人和3辆巴士。"}},
		{english, "总结一下这个网页", "我没能写出可靠的回答，下面是页面的开头。\n\nhttps://page.example/a\n\n" + english, []string{"It is big.", "It is big."}},
		{english, "总结一下这个网页", "我没能写出", []string{"可载120人。", "详见 https://other.example/x 的说明。"}},
		{chinese, "how often does it sail?", "It sails 8 times a day.", []string{"每天八班。", "It sails 8 times a day."}},
		{chinese, "how often does it sail?", "I couldn't write a reliable answer", []string{"每天八班。", "每天八班。"}},
	} {
		m := &script{answers: c.answers}
		card := about(t, c.page, callOf(c.message, m))
		assert.True(t, strings.HasPrefix(card, c.want), card)
		assert.Len(t, m.asked, 2)
	}
}

func TestOfALongPageTheNearestPassagesAreRead(t *testing.T) {
	filler := strings.Repeat("The harbour is calm in the morning, and gulls sit on the wall. ", 300)
	page := filler + "A refund takes 14 days. " + filler
	m := &script{answers: []string{"They take 14 days."}}
	assert.Contains(t, about(t, page, callOf("how long do refunds take?", m)), "They take 14 days.\n\n(I read only the passages nearest")
	assert.Less(t, model.Tokens(m.asked[0]), budget)
	assert.Regexp(t, `only the first \d% of`, about(t, page, callOf("summarize", &script{answers: []string{"It is calm."}})))
	assert.Regexp(t, `(?s)^I couldn't.*A refund takes 14`, about(t, page, callOf("how long do refunds take?", &script{})))
	assert.Contains(t, about(t, page, callOf("退款要多久", &script{answers: []string{"how long is a refund", "要14天。"}})), "要14天。")
}

func TestAPlainReadOrAWatchAsksNoModel(t *testing.T) {
	m, page := &script{}, "Price: $20\n"+strings.Repeat("It is a kettle. ", 40)
	watch := callOf("summarize", m)
	watch.Needed = true
	for _, call := range []tools.Call{callOf("please open this link", m), callOf("帮我读一下", m), callOf("how much is it", m), watch} {
		about(t, page, call)
	}
	assert.Empty(t, m.asked)
}

func TestAPDFIsRead(t *testing.T) {
	const stream = "BT /F1 12 Tf 50 700 Td (Tide tables for June) Tj ET"
	text, table := "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(stream), stream), "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
	} {
		table += fmt.Sprintf("%010d 00000 n \n", len(text))
		text += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	text += fmt.Sprintf("%strailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, len(text))
	for _, kind := range []string{"application/pdf", "application/octet-stream"} {
		assert.Contains(t, read(t, kind, text).Card, "Tide tables for June")
	}
}
