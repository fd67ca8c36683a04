package app

import (
	"github.com/nod/nod/agent"
	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/logs"
	"github.com/nod/nod/internal/model"
)

// traced returns the model that follows a run's variant, and keeps its calls with the run.
func (a *App) traced() model.Model {
	return plan.Varied(agent.Traced(a.model, logs.Redactor(a.settings)))
}

func (a *App) wireJournal(o Options, parts *bot.Options) error {
	parts.Agent.Zone, parts.Agent.KeepPrompts = a.settings.Zone(), a.settings.Audit.Prompts
	if o.Resident {
		upkeep := agent.Upkeep{Options: parts.Agent, Retention: a.settings.Audit.Retention, Unpost: bot.Unpost}
		a.services = append(a.services, upkeep.Run, a.probeVariants)
	}
	return nil
}
