package tools

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRegistry(t *testing.T) {
	var r Registry
	_, ok := r.Find("list_notes")
	assert.False(t, ok)
	for _, spec := range []Spec{{Name: "list_notes", Command: "notes"}, {Name: "wake", Hidden: true, Command: "wake"}, {Name: "list_votes"}} {
		require.NoError(t, r.Add(reader[order](spec)))
	}
	assert.ErrorContains(t, r.Add(reader[order](Spec{Name: "wake"})), "wake")

	for given, want := range map[string]string{"list_notes": "list_notes", "ListVotes": "list_votes", "list_note": "list_notes", "wake": "wake", "list_motes": "", "": ""} {
		tool, ok := r.Find(given)
		if assert.Equal(t, want != "", ok, given) && ok {
			assert.Equal(t, want, tool.Spec().Name)
		}
	}
	specs := r.Specs()
	require.Len(t, specs, 2)
	assert.Equal(t, []string{"list_notes", "list_votes"}, []string{specs[0].Name, specs[1].Name})
	assert.Equal(t, []string{"notes", "wake"}, r.Commands())
	spec, _ := r.Command("notes")
	assert.Equal(t, "list_notes", spec.Name)
	_, ok = r.Command("")
	assert.False(t, ok)
}
