package web_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakesearch"
	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/web"
)

func callOf(message string, model tools.Model) tools.Call {
	lang, _ := locales.Detect(message)
	return tools.Call{Caller: tools.Caller{Message: message, Lang: lang, City: "Oslo"}, Model: model}
}

func use(t *testing.T, tool tools.Tool, call tools.Call, args map[string]string) (tools.Result, error) {
	action, err := tool.Prepare(t.Context(), call, tools.JSON(args))
	if err != nil {
		return tools.Result{}, err
	}
	return tool.Run(t.Context(), call, action)
}

func knowing(texts ...string) web.Facts {
	return func(context.Context, string) (facts []memory.Fact, _ error) {
		for _, text := range texts {
			facts = append(facts, memory.Fact{Text: text})
		}
		return facts, nil
	}
}

func standIn(t *testing.T, answer string, titles ...string) *fakesearch.Server {
	fake, index := fakesearch.New(), fakesearch.Index{Answer: answer}
	t.Cleanup(fake.Close)
	for i, title := range titles {
		index.Results = append(index.Results, fakesearch.Result{Title: title, Snippet: "A line.", URL: "https://example.org/" + string(rune('a'+i))})
	}
	fake.Set(index)
	return fake
}

func cardOf(t *testing.T, tool tools.Tool, message string, model tools.Model) string {
	result, err := use(t, tool, callOf(message, model), map[string]string{"query": message})
	require.NoError(t, err, message)
	assert.True(t, result.Outside && result.Cites)
	return result.Card
}

func TestTheCardHasTheAnswerAndThreeResults(t *testing.T) {
	fake := standIn(t, "Six", "A", "B", "C", "D")
	assert.Equal(t, "Six\n\n1. A\nA line.\nhttps://example.org/a\n\n2. B\nA line.\nhttps://example.org/b\n\n3. C\nA line.\nhttps://example.org/c",
		cardOf(t, web.Search(search.Services{SearXNGURL: fake.SearXNGURL}, nil), "tides", nil))
	assert.Contains(t, cardOf(t, web.Search(search.Services{WikipediaURL: fake.WikipediaURL}, nil), "潮汐", nil), "只查了维基百科")

	fake.Fail("serpapi", http.StatusBadGateway)
	_, err := use(t, web.Search(search.Services{SerpAPIURL: fake.SerpAPIURL, SerpAPIKey: fakesearch.Key}, nil), callOf("tides", nil), map[string]string{"query": "tides"})
	var failure *tools.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, "I couldn't search.\nSerpAPI answered with an error (HTTP 502).", failure.Text)
	assert.NotContains(t, failure.Error(), fakesearch.Key)
}

func TestTheQueryLosesWhatIsSaidToNod(t *testing.T) {
	tool := web.Search(search.Services{}, nil)
	for message, want := range map[string]string{
		"Could you search the web for tide tables, please?": "tide tables", "google stock price": "google stock price", "google otters": "otters",
		"lunch near me for 4 people": "lunch Oslo", "帮我上网搜一下潮汐表吧": "潮汐表", "搜狐股价": "搜狐股价", "附近的面馆": "Oslo 的面馆", "search the web": "", "上网搜一下": "",
	} {
		action, err := tool.Prepare(t.Context(), callOf(message, nil), tools.JSON(map[string]string{"query": message}))
		if want == "" {
			require.ErrorContains(t, err, "missing", message)
			continue
		}
		assert.JSONEq(t, `{"query": "`+want+`"}`, string(action.Args), message)
	}
}

func TestAPlaceToEatHeedsAllergies(t *testing.T) {
	for _, c := range []struct{ fact, message, risky, note string }{
		{"我海鲜过敏", "dinner in town", "Oysters & Co", "left out 1 result because"},
		{"I'm allergic to shellfish", "镇上哪里吃饭", "阿明小龙虾", "略去了 1 条"},
		{"allergic to strawberries", "dessert in town", "Strawberry Fields", "left out 1"},
		{"我对芒果过敏", "镇上的甜品", "芒果捞", "略去了 1 条"},
		{"I'm coeliac", "lunch in town", "Pasta Bar", "left out 1"},
		{"I have a peanut allergy", "lunch in town", "", "check with the restaurant"},
		{"I'm allergic to pollen", "lunch in town", "", ""},
		{"I'm not allergic to fish", "lunch in town", "", ""},
		{"I'm allergic to fish", "news in town", "", ""},
	} {
		fake := standIn(t, "", c.risky, "Gluten-free Corner")
		card := cardOf(t, web.Search(search.Services{SearXNGURL: fake.SearXNGURL}, knowing(c.fact, "I like corners")), c.message, nil)
		assert.Contains(t, card, "Gluten-free Corner", c.fact)
		assert.Contains(t, card, c.note, c.fact)
		if c.risky != "" {
			assert.NotContains(t, card, c.risky)
		}
		if c.note == "" {
			assert.NotContains(t, card, c.fact)
		}
	}
}

func TestPapersAreSoughtInEnglish(t *testing.T) {
	fake := standIn(t, "", "On Knots")
	tool := web.Arxiv(search.Services{ArxivURL: fake.ArxivURL})
	assert.Contains(t, cardOf(t, tool, "any recent papers on knot theory?", nil), "1. On Knots\n2020-01-01 · A. Author et al.\nA line.\nhttps://example.org/a")
	cardOf(t, tool, "找几篇纽结的论文", &script{answers: []string{"Knots."}})
	assert.Equal(t, []string{`arxiv submittedDate: all:"knot" AND all:"theory"`, `arxiv relevance: all:"Knots"`}, fake.Asked())
	_, err := use(t, tool, callOf("纽结", &script{}), map[string]string{"query": "纽结"})
	assert.ErrorContains(t, err, "missing")
}

func TestAQuestionWithAnAddressIsNoSearch(t *testing.T) {
	claims, likeliest := web.Fetch(nil).Spec().Claims, web.Search(search.Services{}, nil).Spec()
	assert.True(t, claims("when does it open? https://example.org/visit", likeliest))
	assert.False(t, claims("is example.org in the news?", likeliest))
	assert.False(t, claims("search for reviews of https://example.org/kettle", likeliest))
	assert.False(t, claims("is https://example.org/ down?", tools.Spec{Name: "check_sites"}))
}
