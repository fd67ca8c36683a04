package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/clock"
)

const (
	// statusLife is a little less than Slack shows an assistant's status.
	statusLife = 100 * time.Second
	// lackLife is how long a method that the app or the plan lacks is left alone.
	lackLife = time.Hour
)

// viewEvent is the payload of an event about the App Home or the assistant pane.
type viewEvent struct {
	Event struct {
		Type, User, Channel, Tab string

		Thread    string `json:"thread_ts"`
		TS        string `json:"event_ts"`
		Assistant struct {
			User    string `json:"user_id"`
			Channel string `json:"channel_id"`
			Thread  string `json:"thread_ts"`
		} `json:"assistant_thread"`
	}
}

func (l *listener) viewed(ctx context.Context, d delivery) bool {
	var payload viewEvent
	if json.Unmarshal(d.payload, &payload) != nil {
		return false
	}
	switch e := payload.Event; {
	case e.Type == "agent_session_stopped" && e.User != "" && e.Channel != "":
		l.enqueue(ctx, d, &stopped{payload})
		l.work.Go(func() {
			l.setSession(ctx, bot.Address{Chat: e.Channel, Thread: e.Thread}, slack.AgentSessionStatusActive)
		})
		return true
	case e.Type == "app_home_opened" && e.Tab == "home":
		l.work.Go(func() { l.publish(ctx, e.User, l.sender(ctx, e.User, "")) })
	case e.Type == "app_home_opened" && e.Tab == "messages":
		l.work.Go(func() { l.suggest(ctx, e.User, bot.Address{Chat: e.Channel}) })
	case e.Type == "assistant_thread_started":
		l.work.Go(func() {
			l.suggest(ctx, e.Assistant.User, bot.Address{Chat: e.Assistant.Channel, Thread: e.Assistant.Thread})
		})
	default:
		return false
	}
	d.ack(nil)
	return true
}

// stopped is a tap on the pane's Stop button.
type stopped struct{ viewEvent }

func (s *stopped) isFor(identity) bool { return true }
func (s *stopped) id() bot.MessageID   { return bot.MessageID("stop-" + s.Event.TS) }
func (s *stopped) chat() string        { return s.Event.Channel }
func (s *stopped) user() string        { return s.Event.User }

func (s *stopped) incoming(ctx context.Context, a *Adapter) (bot.Incoming, error) {
	return bot.Incoming{
		ID: s.id(), From: bot.Address{Chat: s.chat(), Thread: s.Event.Thread},
		Sender: a.sender(ctx, s.user(), ""), Private: isDM(s.chat()), Text: "/stop",
	}, nil
}

// suggest offers first requests in the pane, to those who are served.
func (a *Adapter) suggest(ctx context.Context, user string, at bot.Address) {
	lang, allowed, _ := a.desk.Language(ctx, a.sender(ctx, user, ""))
	if !allowed {
		return
	}
	a.statuses.put(at.Chat, lang.T("pane.status"), 24*time.Hour)
	prompts := slack.AssistantThreadsSetSuggestedPromptsParameters{Title: lang.T("pane.title"), ChannelID: at.Chat, ThreadTS: at.Thread}
	for prompt := range strings.SplitSeq(lang.T("pane.prompts"), "|") {
		prompts.AddPrompt(prompt, prompt)
	}
	a.optional(ctx, "prompts", func(ctx context.Context) error { return a.api.SetAssistantThreadsSuggestedPromptsContext(ctx, prompts) })
}

// optional makes a call that not every app or plan may make, and reports whether it worked.
// The call outlives ctx: one that is cut short may still leave its mark.
func (a *Adapter) optional(ctx context.Context, name string, call func(context.Context) error) bool {
	if _, lacked := a.lacks.get(name); lacked {
		return false
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), busyTimeout)
	defer cancel()
	err := call(ctx)
	if err != nil {
		slog.Debug("Slack's assistant pane does without", "what", name, "error", withoutURL(err))
	}
	if slices.Contains([]string{"missing_scope", "unknown_method", "not_allowed_token_type", "feature_disabled", "not_authorized", "no_permission"}, code(err)) {
		a.lacks.put(name, true, lackLife)
	}
	return err == nil
}

func (a *Adapter) setSession(ctx context.Context, at bot.Address, status string) bool {
	return a.optional(ctx, "session", func(ctx context.Context) error {
		_, err := a.api.SetAgentSessionStatusContext(ctx, slack.AgentSessionSetStatusParameters{Status: status, ChannelID: at.Chat, ThreadTS: at.Thread})
		return err
	})
}

func (a *Adapter) setStatus(ctx context.Context, at bot.Address, status string) bool {
	return a.optional(ctx, "status", func(ctx context.Context) error {
		return a.api.SetAssistantThreadsStatusContext(ctx, slack.AssistantThreadsSetStatusParameters{Status: status, ChannelID: at.Chat, ThreadTS: at.Thread})
	})
}

// busyInPane shows a status in a thread of the DM until ctx ends: an agent's, which has
// a Stop button, or else an assistant's. It returns false at once where there is neither.
func (a *Adapter) busyInPane(ctx context.Context, to bot.Address) bool {
	if _, isAside := asideUser(to); a.desk == nil || isAside || !isDM(to.Chat) || to.Thread == "" || ctx.Err() != nil {
		return false
	}
	if a.setSession(ctx, to, slack.AgentSessionStatusProcessing) {
		<-ctx.Done()
		a.setSession(ctx, to, slack.AgentSessionStatusActive)
		return true
	}
	status, _ := a.statuses.get(to.Chat)
	if status = cmp.Or(status, "…"); !a.setStatus(ctx, to, status) {
		return false
	}
	for _ = clock.Sleep(ctx, statusLife); ctx.Err() == nil; _ = clock.Sleep(ctx, statusLife) {
		a.setStatus(ctx, to, status)
	}
	a.setStatus(ctx, to, "")
	return true
}
