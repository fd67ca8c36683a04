package tools

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
)

func TestNearMissesAreRepaired(t *testing.T) {
	for given, want := range map[string]string{
		`"{\"dish\":\"soup\"}"`:                                   `{"dish":"soup"}`,
		`{"Dish":" soup ","take_away":"TRUE","portion":"2"}`:      `{"dish":"soup","takeaway":true,"portions":2}`,
		`{"dish":"","DISH":"soup"}`:                               `{"dish":"soup"}`,
		`{"dish":["soup"],"extras":"bread"}`:                      `{"dish":"soup","extras":["bread"]}`,
		`{"dish":"soup","extras":["bread"," ",null]}`:             `{"dish":"soup","extras":["bread"]}`,
		`{"dish":12345678901234567890,"portions":2.0,"tip":".5"}`: `{"dish":"12345678901234567890","portions":2,"tip":0.5}`,
		`{"dish":"soup","size":"Larg"}`:                           `{"dish":"soup","size":"large"}`,
		`{"dish":"soup","receipt":["a@x.org","b@x.org"]}`:         `{"dish":"soup","receipt":"a@x.org, b@x.org"}`,
		`{"dish":"soup","note":"  two\n lines "}`:                 `{"dish":"soup","note":"  two\n lines "}`,
		`{"dish":"soup","size":null,"colour":"","extras":[]}`:     `{"dish":"soup"}`,
	} {
		action, err := prepareOrder(t, locales.English, given)
		require.NoError(t, err, given)
		assert.JSONEq(t, want, string(action.Args), given)
	}
}

func TestWhatCannotBeRepairedIsRefused(t *testing.T) {
	for _, c := range []struct {
		given       string
		code        Code
		param, hint string
	}{
		{``, Missing, "dish", "required"},
		{`null`, Missing, "dish", "required"},
		{`{"dish":" "}`, Missing, "dish", "required"},
		{`{"dish":[""]}`, Missing, "dish", "required"},
		{`["soup"]`, Invalid, "", "one JSON object"},
		{`{"dish":`, Invalid, "", "one JSON object"},
		{`"{\"dish\":\"soup\"}{\"dish\":\"pie\"}"`, Invalid, "", "one JSON object"},
		{`{"dish":"soup","place":"Oslo"}`, Invalid, "", `no argument "place"; it takes: dish, portions`},
		{`{"dish":"soup","Dish":"pie"}`, Invalid, "", "no argument"},
		{`{"DISH":"soup","Dish":"pie"}`, Invalid, "", "no argument"},
		{`{"dish":["soup","pie"]}`, Invalid, "dish", "string"},
		{`{"dish":{"name":"soup"}}`, Invalid, "dish", "string"},
		{`{"dish":"soup","portions":1.5}`, Invalid, "portions", "integer"},
		{`{"dish":"soup","portions":1e30}`, Invalid, "portions", "integer"},
		{`{"dish":"soup","tip":"NaN"}`, Invalid, "tip", "number"},
		{`{"dish":"soup","takeaway":"perhaps"}`, Invalid, "takeaway", "boolean"},
		{`{"dish":"soup","size":"medium"}`, Invalid, "size", "small / large"},
	} {
		_, err := prepareOrder(t, locales.Chinese, c.given)
		var failure *Error
		require.ErrorAs(t, err, &failure, c.given)
		assert.Equal(t, c.code, failure.Code, c.given)
		assert.Equal(t, c.param, failure.Param, c.given)
		assert.Contains(t, failure.Hint, c.hint, c.given)
		if c.code == Invalid {
			assert.Regexp(t, `\p{Han}`, failure.Text, c.given)
		}
	}
}

func FuzzArgumentsAreRefusedInWordsOrStayAsRepaired(f *testing.F) {
	f.Add(`{"Dish":"soup","portions":"2","tip":1e-9,"extras":["a",1],"receipt":["a","b"],"size":"smal","takeaway":1}`)
	f.Add(`"{\"dish\":[true]}"`)
	f.Fuzz(func(t *testing.T, given string) {
		first, err := prepareOrder(t, locales.English, given)
		if err != nil {
			require.ErrorAs(t, err, new(*Error))
			return
		}
		require.True(t, json.Valid(first.Args))
		second, err := prepareOrder(t, locales.English, string(first.Args))
		require.NoError(t, err)
		require.JSONEq(t, string(first.Args), string(second.Args))
	})
}
