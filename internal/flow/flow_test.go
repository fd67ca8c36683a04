package flow

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
)

func scope() Scope {
	rows := map[string]any{"tags": []any{"a"}, "rows": []any{map[string]any{"name": "tea", "stock": 3.0}, map[string]any{"name": "rice", "stock": 40.0}}}
	return NewScope(locales.English, map[string]any{
		"shop": Value{OK: true, Text: "two things", Data: rows}, "lost": Value{Error: "down"}, "note": "${shop.text}", "count": 2, "none": nil,
	})
}

func TestArgumentsAreWorkedOutOnce(t *testing.T) {
	for template, want := range map[string]any{
		"${shop}": "two things", "Got ${shop.text}.": "Got two things.", "${count}": 2.0, "${note}": "${shop.text}", "say ${note}": "say ${shop.text}",
		"Low:\n${map(filter(shop.data.rows, {.stock < 10}), .name)}": "Low:\ntea", "${shop.data.rows[1]}!": "name: rice, stock: 40!",
		"${lost.data?.rows ?? '}'}": "}", "${t('card.undo')}": "Undo", Literal("costs ${5} or $6"): "costs ${5} or $6", "${none}": "kept",
	} {
		raw, err := scope().Args(json.RawMessage(`{"a": "kept", "b": "${count}"}`), map[string]any{"a": template})
		require.NoError(t, err, template)
		var args map[string]any
		require.NoError(t, json.Unmarshal(raw, &args))
		assert.Equal(t, map[string]any{"a": want, "b": "${count}"}, args, template)
	}
}

func TestConditionsAndLists(t *testing.T) {
	for code, want := range map[string]bool{"": true, "shop": true, "lost": false, "lost.data": false, "none": false, "filter(shop.data.rows, .stock > 99)": false, "note": true} {
		got, err := scope().Holds(code)
		require.NoError(t, err, code)
		assert.Equal(t, want, got, code)
	}
	for code, want := range map[string]int{"shop": 2, "shop.data.tags": 1, "lost": 0, "none": 0} {
		items, err := scope().List(code)
		require.NoError(t, err, code)
		assert.Len(t, items, want, code)
	}
	_, err := scope().List("count")
	assert.ErrorContains(t, err, "not a list")
}

func TestAStepNamesWhatItRefersTo(t *testing.T) {
	names, err := Links{With: map[string]any{"a": []any{"${let x = one.text; x + item + t('k')}"}}, If: "len(two.files) > 0", Each: "three", After: []string{"four"}}.Names()
	require.NoError(t, err)
	assert.Equal(t, []string{"four", "one", "three", "two"}, names)
	for _, wrong := range []Links{{If: "a +"}, {With: map[string]any{"a": "${b"}}, {With: map[string]any{"a": "${b c}"}}} {
		_, err := wrong.Names()
		assert.Error(t, err)
	}
	for name, want := range map[string]bool{"mail": true, "count": true, "in": false, "true": false, "item": false, "a-b": false} {
		assert.Equal(t, want, IsName(name), name)
	}
}
