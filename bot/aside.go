package bot

import (
	"encoding/json"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// Discreet is an Adapter that can show a message in a channel to one person alone.
// On any other, a question about the asker's own data is answered in their private chat.
type Discreet interface {
	// Aside returns where the sender of this id alone sees the answer to what they wrote at an address.
	Aside(at Address, sender string) Address
}

// Aside makes a run a turn of its person's private chat, wherever its answer is shown.
func (v voice) Aside(tx store.Tx, run agent.Run) (agent.Run, error) {
	who, _, err := store.Get[person](tx, personKey(run.Person))
	platform, at := addressFor(run)
	to := Address{Chat: who.Chats[platform]}
	run.Conversation = conversationOf(platform, to)
	if adapter, ok := v.adapters[platform].(Discreet); ok {
		to = adapter.Aside(at, idOn(platform, who))
	}
	run.Destination, run.Owner, run.Private, run.Address = run.Conversation, run.Person, true, tools.JSON(to)
	return run, err
}

// unreachable returns the line for the channel in which a private run was asked for, should its answer not arrive.
func unreachable(run agent.Run, out Outgoing) *Outgoing {
	line := Outgoing{Text: run.Lang.T("aside.unreachable", "Name", run.Name)}
	if out.Passing || json.Unmarshal(run.Asked, &line.To) != nil {
		return nil
	}
	return &line
}

// fallback returns the entry that takes the place of one that is given up on. A line for a channel
// has a key of its own, so that no edit, file or reply carries the private message there.
func (u unsent) fallback() unsent {
	if u.Private {
		u.Key += "/unreachable"
	}
	return unsent{Key: u.Key, Message: *u.Fallback}
}

func idOn(platform string, who person) string {
	for _, account := range who.Accounts {
		if id, ok := strings.CutPrefix(account, platform+":"); ok {
			return id
		}
	}
	return ""
}
