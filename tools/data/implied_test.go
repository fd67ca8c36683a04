package data

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/tools"
)

const staff = "Name,Team,Age,Salary\nAnn,Ops,51,300\nBo,Ops,28,500\nCy,Legal,35,400\n"

func TestColumnsAreImplied(t *testing.T) {
	o, call := sent(t, staff)
	for question, want := range map[string]string{
		"who earns the most":  `^.*\n.*Bo: 500`,
		"who is the youngest": `^.*\n.*Bo: 28`,
		"how old is Cy":       `^Age: 35`,
		"show me Legal":       `(?s)Cy.*400`,
	} {
		result, err := o.analyze(t.Context(), call, inquiry{analyzeArgs: analyzeArgs{Question: question, File: "shop.csv"}})
		require.NoError(t, err, question)
		assert.Regexp(t, want, result.Card, question)
	}
}

func TestAFollowUpKeepsWhatItLeavesOut(t *testing.T) {
	o, call := sent(t, shop)
	var last inquiry
	for _, turn := range [][2]string{
		{"average units in the north", "Average Units: 2\n"},
		{"and the east?", "Units: 5\n"},
		{"total revenue", "Total Revenue: 110.5"},
	} {
		args := analyzeArgs{Question: turn[0], File: "shop.csv"}
		last = inquiry{args, leadingUp(tools.JSON(last), args)}
		result, err := o.analyze(t.Context(), call, last)
		require.NoError(t, err, turn[0])
		assert.Contains(t, result.Card, turn[1], turn[0])
	}
	assert.Empty(t, leadingUp(tools.JSON(last), analyzeArgs{Question: "and the east?", File: "other.csv"}))
}

func TestWhatConcernsATable(t *testing.T) {
	_, call := sent(t, staff)
	call.FilesAreOld = true
	for message, want := range map[string]bool{
		"which team is Bo in": true, "who earns the most": true, "will it rain tomorrow": false, "thanks a lot": false,
	} {
		assert.Equal(t, want, concerns(t.Context(), call.Caller, message), message)
	}
	assert.False(t, concerns(t.Context(), tools.Caller{}, "who earns the most"))
}
