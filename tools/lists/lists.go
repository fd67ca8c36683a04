// Package lists keeps to-do, shopping and other named lists: a person's in private, a channel's in the channel.
// An item that is ticked off leaves its list, and a list with no items is gone.
package lists

import (
	"context"
	"embed"
	"strings"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

const (
	addName       = "add_to_list"
	showName      = "show_list"
	tickName      = "tick_off"
	removeName    = "remove_from_list"
	tickShownName = "tick_shown"
)

// The limits. Lengths are in characters.
const (
	maxItemLength = 300
	maxNameLength = 40
	maxAtOnce     = 100
	maxItems      = 500
	maxLists      = 50
)

//go:embed examples
var examples embed.FS

var examplesOf = gist.Examples(examples)

// keeper is the tools' way to the records.
type keeper struct{ store store.Store }

// New returns the list tools.
func New(s store.Store) []tools.Tool {
	k := keeper{s}
	return []tools.Tool{
		k.addTool(), k.showTool(),
		k.takeTool(tickName, "Tick off items that are done or bought."),
		k.takeTool(removeName, "Remove items from a list, or clear it."),
		k.tickShownTool(), k.commandTool(),
	}
}

// AddTodo returns the request that adds a text to the to-do list as one item, shortened if need be.
// The text may be somebody else's, such as a mail's subject.
func AddTodo(text string) tools.Request {
	return tools.Ask(addName, addArgs{Items: words.Clip(words.OneLine(text), maxItemLength), List: todo, Origin: quoted})
}

type commandArgs struct {
	Text string `json:"text,omitempty" kind:"piece" help:"what to add"`
}

// commandTool is /todo. With no text it is a read, so that looking never asks first.
func (k keeper) commandTool() tools.Tool {
	looks := func(a addition) bool { return len(a.Items) == 0 }
	return tools.New(tools.Definition[commandArgs, addition]{
		Spec: tools.Spec{Name: "todo", Description: "Show the to-do list, or add to it.", Effect: tools.Local, Command: "todo", Hidden: true, PartOf: addName},
		Prepare: func(ctx context.Context, call tools.Call, a commandArgs) (addition, error) {
			if strings.Trim(a.Text, marks) == "" {
				return addition{List: name{Key: todo}}, nil
			}
			return k.prepareAdd(ctx, call, addArgs{Items: a.Text, List: todo})
		},
		Reads:   looks,
		Preview: previewAdd,
		Run: func(ctx context.Context, call tools.Call, a addition) (tools.Result, error) {
			if looks(a) {
				return k.show(ctx, call, showArgs{List: todo})
			}
			return k.add(ctx, call, a)
		},
	})
}

func refuse(text, hint string) error { return &tools.Error{Code: tools.Failed, Text: text, Hint: hint} }
