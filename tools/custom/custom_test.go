package custom

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const secret = "k3y/with+signs"

var owner = tools.Call{Caller: tools.Caller{Admin: true, Private: true, Now: time.Date(2027, time.March, 8, 10, 0, 0, 0, time.UTC)}}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func declare(t *testing.T, declared configs.HTTPTool) tools.Tool {
	declared.Name = "stock"
	tool, err := HTTP(declared, configs.Own{Variables: map[string]string{"KEY": secret}})
	require.NoError(t, err)
	return tool
}

func use(t *testing.T, tool tools.Tool, args Values) (tools.Result, *tools.Error) {
	action, err := tool.Prepare(t.Context(), owner, tools.JSON(args))
	var result tools.Result
	if err == nil {
		result, err = tool.Run(t.Context(), owner, action)
	}
	var failure *tools.Error
	if err != nil {
		require.ErrorAs(t, err, &failure)
	}
	return result, failure
}

func TestAValueStaysTextInEveryPart(t *testing.T) {
	const text = `a/b?c=1&d#e "f" %41 ${KEY} {n} 库`
	var got *http.Request
	var body []byte
	server := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		got = r
		body, _ = io.ReadAll(r.Body)
	})
	tool := declare(t, configs.HTTPTool{
		URL: server.URL + "/items/{v}/x?a={v}&gone={o}&key=${KEY}", Query: map[string]string{"b": "{v}"}, Headers: map[string]string{"X-V": "{v}"},
		Body:      Values{"v": "{v}", "in": []any{"<{v}>"}, "n": "{n}", "gone": "{o}", "due": "{day}"},
		Arguments: []configs.Argument{{Name: "v"}, {Name: "n", Type: "integer"}, {Name: "o", Optional: true}, {Name: "day", Type: "date"}},
	})

	result, failure := use(t, tool, Values{"v": text, "n": "25000000", "day": "tomorrow"})

	require.Nil(t, failure)
	assert.Equal(t, tools.Result{Card: "Done: Stock", Brief: "Done: Stock", Data: []byte(`""`), Outside: true}, result)
	assert.Equal(t, "/items/"+text+"/x", got.URL.Path)
	assert.Equal(t, 3, strings.Count(got.URL.EscapedPath(), "/"))
	assert.EqualValues(t, map[string][]string{"a": {text}, "b": {text}, "key": {secret}}, got.URL.Query())
	assert.Equal(t, text, got.Header.Get("X-V"))
	assert.JSONEq(t, string(tools.JSON(Values{"v": text, "in": []any{"<" + text + ">"}, "n": 25000000, "due": "2027-03-09"})), string(body))
	for _, bad := range []string{"..", "a/../b", "a\r\nX-Other: 1"} {
		_, failure := use(t, tool, Values{"v": bad, "n": 1, "day": "today"})
		assert.Equal(t, tools.Invalid, failure.Code, bad)
	}
}

func TestASecretThatComesBackIsBlankedOut(t *testing.T) {
	for _, status := range []int{http.StatusOK, http.StatusForbidden, 0} {
		server := serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(status)
			fmt.Fprintf(w, `{"key": %q, "query": %q}`, r.URL.Query().Get("key"), r.URL.RawQuery)
		})
		if status == 0 {
			server.Close()
		}
		result, failure := use(t, declare(t, configs.HTTPTool{URL: server.URL + "?key=${KEY}"}), nil)
		seen := result.Card + result.Brief + string(result.Data)
		if failure != nil {
			seen = failure.Text + failure.Error()
		}
		assert.NotEmpty(t, seen)
		assert.NotContains(t, seen, "k3y")
	}
}

func TestAChangeThatFailsHalfwayMayHaveHappened(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	_, failure := use(t, declare(t, configs.HTTPTool{URL: server.URL}), nil)
	assert.Equal(t, tools.Unknown, failure.Code)
	_, failure = use(t, declare(t, configs.HTTPTool{URL: server.URL, Use: configs.Use{Read: true}}), nil)
	assert.Equal(t, tools.Temporary, failure.Code)
}

func TestRequestsStayOnTheListedHosts(t *testing.T) {
	var visits atomic.Int32
	other := serve(t, func(http.ResponseWriter, *http.Request) { visits.Add(1) })
	listed := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		fmt.Fprint(w, "arrived")
	})
	tool, err := Request(configs.Requests{Hosts: []string{listed.Listener.Addr().String()}, Read: true}, nil)
	require.NoError(t, err)

	result, _ := use(t, tool, Values{"url": listed.URL + "?to=/here"})
	assert.Equal(t, "arrived", result.Card)
	for _, address := range []string{other.URL, listed.URL + "?to=" + other.URL, listed.URL + "@" + other.Listener.Addr().String()} {
		_, failure := use(t, tool, Values{"url": address})
		assert.Equal(t, tools.Failed, failure.Code, address)
	}
	_, failure := use(t, declare(t, configs.HTTPTool{URL: listed.URL + "?to=" + other.URL}), nil)
	assert.Contains(t, failure.Text, "do not allow")
	assert.Zero(t, visits.Load())

	action, err := tool.Prepare(t.Context(), owner, tools.JSON(Values{"url": listed.URL, "method": "delete"}))
	require.NoError(t, err)
	assert.Equal(t, tools.Outward, action.Effect)
	assert.Equal(t, "HTTP\nMethod: DELETE\nURL: "+listed.URL, action.Preview)
}

func TestOnlyThoseAllowedMayUseATool(t *testing.T) {
	person := tools.Caller{Person: "slack:U1", Owner: "slack:U1", Private: true}
	inChannel := tools.Caller{Person: "slack:U2", Owner: account.ChannelOwner("slack:C1")}
	for allow, want := range map[string][2]bool{"": {}, "everyone": {true, true}, "slack:U1": {true, false}, "slack:C1": {false, true}} {
		tool, err := Foreign{Use: configs.Use{Name: "stock", Allow: strings.Fields(allow)}}.Tool()
		require.NoError(t, err)
		for i, caller := range []tools.Caller{person, inChannel} {
			_, err := tool.Prepare(t.Context(), tools.Call{Caller: caller}, nil)
			assert.Equal(t, want[i], err == nil, "%q: %s", allow, caller.Person)
		}
	}
}

func TestResultsAreWorded(t *testing.T) {
	for answer, want := range map[string]string{
		`{"inStock": true, "name": "Bolt", "id": 12345678901234567890, "tags": ["a", "b"], "gone": null}`: "Name: Bolt\nID: 12345678901234567890\nIn stock: yes\nTags: a, b",
		`{"data": [{"title": "A", "by": {"login": "kim"}}, {"title": "B"}]}`:                              "• A, By: (Login: kim)\n• B",
		`{"result": "{\"count\": 2}"}`: "Count: 2",
		"{\"a\": 1}\n{\"a\": 2}":       "• A: 1\n• A: 2",
		"3 left":                       "3 left",
		"[]":                           "",
	} {
		assert.Equal(t, want, describe(locales.English, blank(tree(answer), Blanker(nil))))
	}
	text, ok := fillCard(locales.English, "{a.b}: ${price}", tree(`[{"a": {"b": "x"}, "price": 2}]`), nil)
	assert.True(t, ok)
	assert.Equal(t, "x: $2", text)
	_, ok = fillCard(locales.English, "{absent}", tree(`{"a": 1}`), nil)
	assert.False(t, ok)
}

func TestSchemasAreFlattenedAndValuesNestedAgain(t *testing.T) {
	args, err := ArgsOf(json.RawMessage(`{"type": "object", "required": ["at", "owner"], "$defs": {
		"place": {"properties": {"city": {"type": "string"}, "near": {"type": "array", "items": {"$ref": "#/$defs/place"}}}, "required": ["city"]},
		"loop": {"$ref": "#/$defs/loop"}},
		"properties": {"at": {"$ref": "#/$defs/place"}, "owner": {"type": ["string", "null"]}, "free": true, "loop": {"$ref": "#/$defs/loop"},
		"level": {"oneOf": [{"const": 1}, {"const": 2}]}, "ids": {"anyOf": [{"type": "null"}, {"type": "array", "items": {"type": "integer"}}]}}}`))
	require.NoError(t, err)
	tool, err := Foreign{Args: args}.Tool()
	require.NoError(t, err)
	action, err := tool.Prepare(t.Context(), owner, json.RawMessage(`{"at_city": "Oslo", "level": "2", "ids": ["5", 6]}`))
	require.NoError(t, err)
	var values Values
	require.NoError(t, json.Unmarshal(action.Args, &values))
	assert.JSONEq(t, `{"at": {"city": "Oslo"}, "owner": null, "level": 2, "ids": [5, 6]}`, string(tools.JSON(Nest(args, values))))

	for _, schema := range []string{`[]`, `{"type": "array"}`, `{"required": ["a"], "properties": {"a": {"type": "object"}}}`} {
		_, err := ArgsOf(json.RawMessage(schema))
		assert.Error(t, err, schema)
	}
}
