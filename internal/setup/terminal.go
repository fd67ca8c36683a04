package setup

import (
	"context"
	"errors"
	"os"
	"strings"

	"charm.land/huh/v2"
)

// Terminal is the Asker on standard input and output.
func Terminal(ctx context.Context, q Question) (string, error) {
	answer, help := q.Current, strings.TrimSpace(q.Help+"\n"+q.Keys)
	var field huh.Field
	if len(q.Options) > 0 {
		var options []huh.Option[string]
		for _, o := range q.Options {
			options = append(options, huh.NewOption(o.Label, o.Value))
		}
		field = huh.NewSelect[string]().Title(q.Title).Description(help).Options(options...).Value(&answer)
	} else {
		input := huh.NewInput().Title(q.Title).Description(help).Value(&answer)
		if q.Secret {
			input.EchoMode(huh.EchoModePassword)
		}
		field = input
	}
	// The library's own line of keys is in English only, and its sixteen colours suit light and dark terminals alike.
	form := huh.NewForm(huh.NewGroup(field)).WithShowHelp(false).WithTheme(huh.ThemeFunc(huh.ThemeBase16)).WithOutput(os.Stdout)
	err := form.RunWithContext(ctx)
	if errors.Is(err, huh.ErrUserAborted) || ctx.Err() != nil {
		return "", context.Canceled
	}
	return answer, err
}
