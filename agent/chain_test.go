package agent_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

// booking is an outward tool that brings a mail with it, and fails for the room "full".
func booking(booked *[]string) tools.Tool {
	type args struct {
		Room string `json:"room" kind:"name"`
	}
	return tools.New(tools.Definition[args, args]{
		Spec: tools.Spec{Name: "book_room", Description: "Book a room."}, Prepare: tools.AsGiven[args],
		Preview: func(_ tools.Caller, a args) string { return "Room " + a.Room },
		Also: func(_ tools.Caller, a args) *tools.Request {
			return new(tools.Ask("send_email", map[string]string{"to": "kim@example.org", "body": "We are in " + a.Room}))
		},
		Run: func(_ context.Context, _ tools.Call, a args) (tools.Result, error) {
			if a.Room == "full" {
				return tools.Result{}, &tools.Error{Code: tools.Failed, Text: "It is taken."}
			}
			*booked = append(*booked, a.Room)
			return tools.Result{Card: "Booked " + a.Room}, nil
		},
	})
}

func TestActionsThatBelongTogetherShareACard(t *testing.T) {
	for _, c := range []struct {
		room, tap     string
		booked, mails int
		shows         string
	}{
		{"blue", "Do both", 1, 1, `(?s)^Booked blue\n\nSent to kim`},
		{"blue", "Only the first", 1, 0, `(?s)^Booked blue\n\nCancelled.*We are in blue`},
		{"blue", "Cancel", 0, 0, `(?s)^Cancelled.*Room blue\n\nCancelled`},
		{"full", "Do both", 0, 0, `(?s)^It is taken.*the step before it failed`},
	} {
		var booked []string
		r := stagetest.New(t, stagetest.Tools(booking(&booked)))
		posts := r.Say(`/tool book_room {"room": "` + c.room + `"}`).Posts
		require.Len(t, posts, 1)
		assert.Equal(t, []string{"Do both", "Only the first", "Cancel"}, posts[0].Labels())
		r.Restart(0)

		r.Tap(posts[0], c.tap)
		r.Tap(posts[0], "Do both")

		assert.Len(t, booked, c.booked)
		assert.Len(t, r.SMTP.Messages(), c.mails)
		assert.Regexp(t, c.shows, r.Now(posts[0]).Text)
	}
}

func TestEditMakesTheNextMessageACorrection(t *testing.T) {
	r := stagetest.New(t)
	card := r.Say("email kim@example.org that the report is ready").Last()
	assert.Contains(t, r.Tap(card, "Edit").Text(), "What should change?")
	r.Model.Queue(stagetest.Says(`[{"body":"The report is ready, with two charts."}]`))

	reply := r.Say("it has two charts")

	assert.Contains(t, reply.Last().Text, "ready, with two charts")
	assert.Empty(t, r.Now(card).Labels())
}
