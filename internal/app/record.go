package app

import (
	"github.com/nod/nod/agent"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/record"
	"github.com/nod/nod/tools/routines"
)

func (a *App) recordTools() []tools.Tool {
	return []tools.Tool{record.New(record.Options{Reader: agent.NewReader(a.Store, a.Tools), Tools: a.Tools, DataDir: filesDir(a.settings)})}
}

// savedRoutines returns the tools for people's own routines, and adds those to /routines.
func (a *App) savedRoutines() []tools.Tool {
	if !a.settings.Run.Plans {
		return nil
	}
	saved := routines.Saved{Store: a.Store, Record: agent.NewReader(a.Store, a.Tools), Tools: a.Tools}
	a.routines.Include(saved.Entries)
	return saved.All()
}
