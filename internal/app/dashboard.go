package app

import (
	"github.com/nod/nod/bot"
)

func (a *App) wireDashboard(Options, *bot.Options) error { return nil }
