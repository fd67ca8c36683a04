package app

import (
	"context"
	"log/slog"
	"os"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/planning"
	"github.com/nod/nod/tools/routines"
)

// newRoutines returns the routines, not yet installed: that waits for the tools that they call.
func (a *App) newRoutines(accounts *account.Book) *routines.Set {
	return routines.New(routines.Options{
		Tools: a.Tools, BuiltIn: configs.BuiltInRoutines(), Folder: a.settings.Routines.Folder,
		Roles:  []string{"collector", "analyst", "programmer", "writer"},
		Claims: planning.Claims(),
		Mail: func(c tools.Caller) (string, bool) {
			sender, _ := accounts.Sender(c)
			_, err := accounts.Mail(c)
			return sender.Address, err == nil
		},
	})
}

// addRoutines installs the routines. A wrong file costs only itself.
func (a *App) addRoutines() {
	if !a.settings.Run.Plans {
		return
	}
	for _, err := range a.routines.Install() {
		cause, _ := a.settings.Language.Explain(err)
		slog.Warn(a.settings.Language.T("routines.left_out", "Cause", cause))
	}
}

// routines checks the owner's files against the tools that a start would install. It runs none.
func (e examiner) routines(context.Context) []Finding {
	if entries, err := os.ReadDir(e.Routines.Folder); !e.Run.Plans || os.IsNotExist(err) || err == nil && len(entries) == 0 {
		return nil
	}
	a := &App{settings: e.Settings, Tools: &tools.Registry{}}
	defer a.closeServers()
	for _, family := range a.ownTools(Options{}) {
		if err := a.Tools.Add(family...); err != nil {
			return []Finding{e.verdict("routines", "", err)}
		}
	}
	_ = a.addTools(nil) // another check reports the owner's tools
	var all []Finding
	for _, err := range a.routines.Install() {
		all = append(all, e.verdict("routines", "", err))
	}
	if count := a.routines.Added(); count > 0 || len(all) == 0 {
		all = append(all, e.finding(Fine, "routines", e.lang.T("routines.loaded", "Count", count)))
	}
	return all
}
