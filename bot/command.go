package bot

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

var commandLine = regexp.MustCompile(`(?s)^/([A-Za-z_]+)(?:[\s　]+(.*)|(\p{Han}.*))?$`)

// Commands returns the chat commands that a bot with these tools has, without their slashes.
func Commands(registry *tools.Registry) []string {
	return slices.Concat([]string{"start"}, registry.Commands(), []string{"new", "stop", "undo", "link", "people", "dashboard", "tool"})
}

// commandIn reads "/name rest", or a command's plain words: slash commands do not work in Slack's threads.
func commandIn(text string) (name, rest string, ok bool) {
	if m := commandLine.FindStringSubmatch(text); m != nil {
		return strings.ToLower(m[1]), m[2] + m[3], true
	}
	if takesBack(text) {
		return "undo", "", true
	}
	if len(text) > 60 {
		return "", "", false
	}
	said := strings.Join(words.Terms(text), "")
	for _, name := range []string{"stop", "new", "help", "status", "ping"} {
		if consistsOf(said, locales.Words("spoken."+name)) {
			return name, "", true
		}
	}
	// "Oh wait, never mind"
	if rest := words.Remove(text, locales.Words("spoken.hesitating")); consistsOf(strings.Join(words.Terms(rest), ""), locales.Words("spoken.stop")) {
		return "stop", "", true
	}
	return "", "", false
}

// takesBack reports a message that is a verb of undoing, with nothing around it but words that
// point at the last thing or show feeling. Any other word gives the verb another object.
func takesBack(text string) bool {
	const longest = 120
	if len(text) > longest || words.HasAny(text, locales.Words("taking_back.enquiry")) {
		return false
	}
	rest := words.Remove(text, locales.Words("taking_back.around"))
	return consistsOf(strings.Join(words.Terms(rest), ""), locales.Words("taking_back.verbs"))
}

// consistsOf reports whether a run of letters is one or more of the phrases: "stop, never mind".
func consistsOf(said string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		rest, ok := strings.CutPrefix(said, strings.Join(words.Terms(phrase), ""))
		return ok && (rest == "" || consistsOf(rest, phrases))
	})
}

// command carries out a command. None needs the model.
func (b *Bot) command(ctx context.Context, run agent.Run, name, rest string) error {
	switch name {
	case "stop":
		return b.agent.Stop(ctx, run)
	case "new":
		return b.agent.Reset(ctx, run)
	case "undo":
		return b.agent.Undo(ctx, run)
	case "ping":
		return b.agent.Answer(ctx, run, run.Lang.T("message.here"), false)
	case "tool":
		return b.toolCommand(ctx, run, rest)
	case "start":
		name = "help"
	}
	spec, ok := b.opts.Agent.Tools.Command(name)
	if !ok {
		return b.agent.Answer(ctx, run, run.Lang.T("message.no_such_command", "Name", name), true)
	}
	run.Typed = run.Text
	run.Text, run.Request = rest, &tools.Request{Tool: spec.Name}
	return b.start(ctx, run)
}

func (b *Bot) toolCommand(ctx context.Context, run agent.Run, line string) error {
	if !run.Admin {
		return b.agent.Answer(ctx, run, run.Lang.T("message.owner_only"), true)
	}
	name, args := line, "{}"
	if at := strings.IndexFunc(line, func(r rune) bool { return r == '{' || unicode.IsSpace(r) }); at >= 0 {
		name, args = line[:at], strings.TrimSpace(line[at:])
	}
	if !json.Valid([]byte(args)) { // phones turn straight quotes into curly ones
		args = strings.NewReplacer("“", `"`, "”", `"`).Replace(args)
	}
	if name == "" || !json.Valid([]byte(args)) {
		return b.agent.Answer(ctx, run, run.Lang.T("message.tool_usage"), true)
	}
	if tool, ok := b.opts.Agent.Tools.Find(name); ok {
		name = tool.Spec().Name
	}
	run.Typed = "/tool " + name
	run.Text, run.Request = "", &tools.Request{Tool: name, Args: json.RawMessage(args)}
	return b.start(ctx, run)
}
