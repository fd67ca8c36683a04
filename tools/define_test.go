package tools

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
)

type order struct {
	Dish     string   `json:"dish" kind:"name" help:"what to eat"`
	Portions int      `json:"portions,omitempty"`
	Tip      float64  `json:"tip,omitempty"`
	Takeaway bool     `json:"takeaway,omitempty"`
	Size     string   `json:"size,omitempty" kind:"choice" choices:"small,large"`
	Extras   []string `json:"extras,omitempty" kind:"name"`
	Receipt  string   `json:"receipt,omitempty" kind:"address"`
	Note     string   `json:"note,omitempty" kind:"text"`
	Basket   string   `json:"basket,omitempty" kind:"id"`
}

func reader[A any](spec Spec) Tool {
	spec.Effect = Read
	return New(Definition[A, A]{Spec: spec, Prepare: AsGiven[A]})
}

func TestAnActionIsResolvedOnceAndRunsAsStored(t *testing.T) {
	type resolved struct{ Dish, For string }
	closed, runs := errors.New("closed"), 0
	tool := New(Definition[order, resolved]{
		Spec: Spec{Name: "order"}, Examples: "get me [soup](dish)",
		Prepare: func(_ context.Context, call Call, o order) (resolved, error) {
			if o.Dish == "toast" {
				return resolved{}, closed
			}
			return resolved{strings.ToUpper(o.Dish), call.Name}, nil
		},
		Preview: func(_ Caller, r resolved) string { return r.Dish + " for " + r.For },
		Run: func(_ context.Context, _ Call, r resolved) (Result, error) {
			runs++
			return Result{Card: r.For + " gets " + r.Dish}, nil
		},
	})
	assert.Len(t, tool.Spec().Examples, 1)
	action, err := tool.Prepare(t.Context(), Call{Caller: Caller{Name: "the owner"}}, json.RawMessage(`{"dish":"soup"}`))
	require.NoError(t, err)
	assert.Equal(t, Outward, action.Effect, "a tool that declares no effect asks first")
	assert.Equal(t, "SOUP for the owner", action.Preview)
	assert.Zero(t, runs)

	var stored Action
	require.NoError(t, json.Unmarshal(JSON(action), &stored))
	result, err := tool.Run(t.Context(), Call{}, stored)
	require.NoError(t, err)
	assert.Equal(t, "the owner gets SOUP", result.Card)

	_, err = tool.Prepare(t.Context(), Call{}, json.RawMessage(`{"dish":"toast"}`))
	assert.ErrorIs(t, err, closed)
	_, err = tool.Run(t.Context(), Call{}, Action{Args: json.RawMessage(`[]`)})
	var failure *Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, Failed, failure.Code)
	assert.Equal(t, 1, runs)
}

func TestADefinitionThatContradictsItselfPanics(t *testing.T) {
	type noKind struct {
		A string `json:"a"`
	}
	type noName struct{ A int }
	type nested struct {
		A order `json:"a" kind:"text"`
	}
	for says, build := range map[string]func(){
		"kind tag":         func() { reader[noKind](Spec{}) },
		"no json name":     func() { reader[noName](Spec{}) },
		"must be a number": func() { reader[nested](Spec{}) },
		"needs a Preview":  func() { New(Definition[order, order]{Spec: Spec{Effect: Local}}) },
		"no such argument": func() { New(Definition[order, order]{Spec: Spec{Effect: Read}, Examples: "[tea](drink)"}) },
	} {
		func() {
			defer func() { assert.Contains(t, recover(), says) }()
			build()
		}()
	}
}

func TestTheSchemaKeepsTheOrderAndHidesIDs(t *testing.T) {
	schema := string(reader[order](Spec{}).Spec().Schema())
	assert.JSONEq(t, `{"type":"object","required":["dish"],"properties":{
		"dish":{"type":"string","description":"what to eat"},
		"portions":{"type":"integer","description":""},
		"tip":{"type":"number","description":""},
		"takeaway":{"type":"boolean","description":""},
		"size":{"type":"string","enum":["small","large"],"description":""},
		"extras":{"type":"array","items":{"type":"string"},"description":""},
		"receipt":{"type":"string","description":""},
		"note":{"type":"string","description":""}}}`, schema)
	assert.Regexp(t, "dish.*portions.*tip.*takeaway.*size.*extras", schema)
	assert.JSONEq(t, `{"type":"object","properties":{},"required":[]}`, string(reader[struct{}](Spec{}).Spec().Schema()))
}

func prepareOrder(t *testing.T, lang locales.Lang, args string) (Action, error) {
	return reader[order](Spec{Name: "order"}).Prepare(t.Context(), Call{Caller: Caller{Lang: lang}}, json.RawMessage(args))
}
