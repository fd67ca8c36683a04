package app

import (
	"context"
	"fmt"
	"io"
	"time"
)

// showPairing returns what prints a pairing code: as a link on Telegram, if the bot's name can be had.
func (a *App) showPairing(to io.Writer) func(context.Context, string, string, time.Duration) {
	if to == nil {
		return nil
	}
	return func(ctx context.Context, on, code string, lasts time.Duration) {
		lang, minutes := a.settings.Language, int(lasts.Minutes())
		name, ok := lang.Lookup("people.platform." + on)
		if !ok {
			name = on
		}
		text := lang.T("pairing.send", "Platform", name, "Minutes", minutes, "Code", code)
		for _, adapter := range a.adapters {
			if p, ok := adapter.(platform); ok && on == "telegram" && p.Platform() == on {
				const patience = 5 * time.Second
				asking, cancel := context.WithTimeout(ctx, patience)
				botName, err := p.Check(asking)
				if cancel(); err == nil {
					text = lang.T("pairing.open", "Platform", name, "Minutes", minutes, "Link", "https://t.me/"+botName+"?start="+code)
				}
			}
		}
		if ctx.Err() == nil {
			fmt.Fprintln(to, text)
		}
	}
}
