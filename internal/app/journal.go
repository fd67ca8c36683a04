package app

import (
	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/model"
)

func (a *App) traced() model.Model { return a.model }

func (a *App) wireVariants(*plan.Options) error { return nil }

func (a *App) wireJournal(Options, *bot.Options) error { return nil }
