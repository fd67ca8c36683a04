package inbox

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/tools"
)

// maxTidied is how many messages one card covers.
const maxTidied = 300

type tidyArgs struct {
	Action string `json:"action" kind:"choice" choices:"archive,delete,read,unread,flag,unflag" help:"read and unread mark the mail so"`
	Which  string `json:"which,omitempty" kind:"piece" help:"numbers in the list, a sender, a subject, or all"`
	ID     string `json:"id,omitempty" kind:"id"`
}

type tidying struct {
	Action string   `json:"action"`
	IDs    []string `json:"ids"`
	// Titles name the first few. More reports that not all that fit are covered.
	Titles []string `json:"titles"`
	More   bool     `json:"more,omitempty"`
}

func (s service) tidyTool() tools.Tool {
	return tools.New(tools.Definition[tidyArgs, tidying]{
		Spec: tools.Spec{
			Name: tidyName, Description: "Archive, delete, flag or mark received mail.", Effect: tools.Outward, Personal: true,
			Unconfigured: s.Unconfigured, Extract: extractTidy,
		},
		Examples: examples(tidyName), Prepare: s.prepareTidy, Run: s.tidy,
		Preview: func(c tools.Caller, t tidying) string { return t.words(c, "preview") },
	})
}

func (t tidying) words(c tools.Caller, stage string) string {
	lines := []string{c.Lang.T(tidyName+"."+stage+"."+t.Action, "Mails", c.Lang.T("inbox.mails", "Count", len(t.IDs)))}
	if stage == "preview" || len(t.IDs) == 1 {
		for _, line := range t.Titles {
			lines = append(lines, "• "+line)
		}
		if left := len(t.IDs) - len(t.Titles); left > 0 {
			lines = append(lines, c.Lang.T("tidy_emails.others", "Left", left))
		}
	}
	if t.More {
		lines = append(lines, c.Lang.T("tidy_emails.limit", "Limit", maxTidied))
	}
	return strings.Join(lines, "\n")
}

func (s service) prepareTidy(ctx context.Context, call tools.Call, args tidyArgs) (tidying, error) {
	box, err := s.open(ctx, call.Caller)
	if err != nil {
		return tidying{}, err
	}
	defer box.Close()
	t := tidying{Action: args.Action}
	var found []mailbox.Header
	places, _ := mailbox.Places(args.Which)
	if args.ID == "" && len(places) == 0 && slices.ContainsFunc([]string{"all", "promotions", "notices"}, func(list string) bool { return says(args.Which, list) }) {
		found, t.More, err = group(call.Caller, box, args)
	} else {
		var sure bool
		found, sure, err = box.Candidates(ctx, s.Store, args.ID, without(args.Which, "listing", "unread"))
		if err == nil && (!sure || len(found) > max(1, len(places))) {
			err = box.Question(found, func(id string) tools.Request { return tools.Ask(tidyName, tidyArgs{Action: args.Action, ID: id}) })
		}
	}
	t.IDs = idsOf(found)
	for _, h := range found[:min(len(found), maxShown)] {
		t.Titles = append(t.Titles, title(call.Lang, h))
	}
	return t, err
}

// group returns all the messages of a sender, a topic, a time or a heading, and whether there are more.
func group(c tools.Caller, box *mailbox.Box, args tidyArgs) ([]mailbox.Header, bool, error) {
	query := mailbox.Query{Limit: maxTidied, Unread: args.Action == "read" || says(args.Which, "unread")}
	var phrase string
	query.Since, query.Before, phrase = mailbox.Period(args.Which, c.Now)
	rest := without(strings.Replace(args.Which, phrase, " ", 1), "all", "promotions", "notices", "listing", "unread")
	query.Words = mailbox.Keywords(without(rest, "opened"))
	found, total, err := box.List(query)
	more := total > len(found)
	promotions, notices, opened := says(args.Which, "promotions"), says(args.Which, "notices"), says(rest, "opened") && !query.Unread
	found = slices.DeleteFunc(found, func(h mailbox.Header) bool {
		k := sortByHeader(h, false).kind
		wanted := promotions && k == promotion || notices && k == notice && !h.Answered
		return (promotions || notices) && !wanted || opened && h.Unread
	})
	if err == nil && len(found) == 0 {
		err = &tools.Error{Code: tools.Failed, Text: c.Lang.T("tidy_emails.none"), Hint: "no mail fits"}
	}
	return found, more, err
}

func (s service) tidy(ctx context.Context, call tools.Call, t tidying) (tools.Result, error) {
	box, err := s.open(ctx, call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	defer box.Close()
	left, err := box.Headers(t.IDs...)
	if err != nil {
		return tools.Result{}, err
	}
	if len(left) < len(t.IDs) {
		t.IDs, t.Titles = idsOf(left), []string{title(call.Lang, left[0])}
	}
	switch t.Action {
	case "archive":
		err = box.Move(mailbox.Archive, t.IDs...)
	case "delete":
		err = box.Move(mailbox.Trash, t.IDs...)
	case "read", "unread":
		err = box.Mark(mailbox.Seen, t.Action == "read", t.IDs...)
	default:
		err = box.Mark(mailbox.Flagged, t.Action == "flag", t.IDs...)
	}
	if failure, ok := errors.AsType[*tools.Error](err); ok && failure.Code == tools.Temporary {
		failure.Code = tools.Unknown // the command went out before the connection ended
	}
	return tools.Result{Card: t.words(call.Caller, "done"), Data: tools.JSON(map[string]any{"action": t.Action, "ids": t.IDs}), Outside: true}, err
}
