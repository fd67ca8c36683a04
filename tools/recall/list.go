package recall

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const shownDocuments = 8

type listArgs struct {
	Name string `json:"name,omitempty" kind:"piece" help:"a part of a file's name"`
}

type removeArgs struct {
	Name string `json:"name" kind:"id" help:"the file's name"`
}

func (o Options) listDocuments() tools.Tool {
	return tools.New(tools.Definition[listArgs, listArgs]{
		Spec:    tools.Spec{Name: "list_documents", Description: "List the user's documents.", Effect: tools.Read, Hidden: true, Command: "documents"},
		Prepare: tools.AsGiven[listArgs],
		Run:     o.list,
	})
}

func (o Options) list(ctx context.Context, call tools.Call, a listArgs) (tools.Result, error) {
	all, err := o.given(ctx, call.Owner)
	all = slices.DeleteFunc(latest(all), func(d memory.Document) bool {
		return !strings.Contains(strings.ToLower(d.Name), strings.ToLower(a.Name))
	})
	var result tools.Result
	var lines []string
	names := []string{}
	for i, d := range all {
		if names = append(names, d.Name); i >= shownDocuments {
			continue
		}
		lines = append(lines, call.Lang.T("list_documents.line", "Number", i+1, "Name", d.Name, "Day", when.DescribeDay(d.At, call.Now, call.Lang)))
		result.Buttons = append(result.Buttons, tools.Button{
			Label: call.Lang.T("list_documents.remove", "Number", i+1), Request: tools.Ask("remove_document", removeArgs{d.Name}), Stay: true,
		})
	}
	if len(all) > shownDocuments {
		lines = append(lines, call.Lang.T("list_documents.more", "Count", len(all)-shownDocuments))
	}
	notes, warning := o.notes(call.Caller)
	switch {
	case len(all) > 0:
		lines = slices.Insert(lines, 0, call.Lang.T("list_documents.heading"))
	case a.Name != "":
		lines = append(lines, call.Lang.T("list_documents.no_match"))
	case len(notes) == 0 && warning == "":
		lines = append(lines, o.noDocuments(call.Caller))
	}
	if len(notes) > 0 {
		lines = append(lines, call.Lang.T("list_documents.folder", "Count", len(notes)))
	}
	result.Card = strings.TrimSpace(strings.Join(append(lines, warning), "\n"))
	result.Data = tools.JSON(map[string]any{"files": names, "notes": len(notes)})
	return result, err
}

func (o Options) removeDocument() tools.Tool {
	return tools.New(tools.Definition[removeArgs, removeArgs]{
		Spec:    tools.Spec{Name: "remove_document", Description: "Stop searching a file.", Effect: tools.Local, Hidden: true},
		Prepare: tools.AsGiven[removeArgs],
		Preview: func(c tools.Caller, a removeArgs) string { return c.Lang.T("remove_document.preview", "Name", a.Name) },
		Run: func(ctx context.Context, call tools.Call, a removeArgs) (tools.Result, error) {
			all, err := o.given(ctx, call.Owner)
			result := tools.Result{Card: call.Lang.T("remove_document.gone")}
			for _, d := range all {
				if d.Removed = true; d.Name == a.Name {
					result.Card = call.Lang.T("remove_document.done", "Name", a.Name)
					result.Writes = append(result.Writes, tools.Write{Key: d.Key(call.Owner), Value: tools.JSON(d)})
				}
			}
			return result, err
		},
	})
}
