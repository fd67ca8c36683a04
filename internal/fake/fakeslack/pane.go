package fakeslack

import (
	"encoding/json"
	"net/url"
	"slices"
)

// Pane is what the assistant pane shows of one thread, beside its messages.
type Pane struct {
	Prompts []string
	// Status is an assistant's, in words, and Session an agent's.
	Status, Session string
}

// Pane returns how a thread of a user's DM stands.
func (s *Server) Pane(user, thread string) Pane {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen().panes[DMChannel(user)+"/"+thread]
}

func (s *Server) changePane(args url.Values, valid bool, change func(*Pane)) (object, string) {
	channel, thread := args.Get("channel_id"), args.Get("thread_ts")
	switch {
	case !isBotDM(channel):
		return nil, "channel_not_found"
	case thread != "" && !timestamp.MatchString(thread):
		return nil, "invalid_thread_ts"
	case !valid:
		return nil, "invalid_arguments"
	}
	pane := s.screen().panes[channel+"/"+thread]
	change(&pane)
	s.screen().panes[channel+"/"+thread] = pane
	return nil, ""
}

func (s *Server) setPrompts(args url.Values) (object, string) {
	var prompts []struct{ Message string }
	err := json.Unmarshal([]byte(args.Get("prompts")), &prompts)
	return s.changePane(args, err == nil && len(prompts) <= maxPrompts, func(p *Pane) {
		p.Prompts = nil
		for _, prompt := range prompts {
			p.Prompts = append(p.Prompts, prompt.Message)
		}
	})
}

func (s *Server) setStatus(args url.Values) (object, string) {
	return s.changePane(args, args.Get("thread_ts") != "", func(p *Pane) { p.Status = args.Get("status") })
}

func (s *Server) setSession(args url.Values) (object, string) {
	valid := slices.Contains([]string{"active", "processing", "suspended", "closed"}, args.Get("status"))
	return s.changePane(args, valid, func(p *Pane) { p.Session = args.Get("status") })
}

func (s *Server) happen(user, kind string, event object) {
	s.user(user)
	event["type"], event["event_ts"] = kind, s.nextTS()
	s.publish(kind, &Message{Channel: DMChannel(user)}, event)
}

// OpenTab opens the app's "home" or "messages" tab.
func (s *Server) OpenTab(user, tab string) {
	s.mu.Lock()
	defer s.unlock()
	s.happen(user, "app_home_opened", object{"user": user, "channel": DMChannel(user), "tab": tab})
}

// OpenPane starts a chat in the assistant pane, and returns its thread. Slack writes its first message in the app's name.
func (s *Server) OpenPane(user string) string {
	s.mu.Lock()
	defer s.unlock()
	const title = "New Assistant Thread"
	root := &Message{Channel: DMChannel(user), TS: s.nextTS(), User: BotUser, Text: title, Fallback: title}
	s.messages = append(s.messages, root)
	s.happen(user, "assistant_thread_started", object{"assistant_thread": object{"user_id": user, "channel_id": root.Channel, "thread_ts": root.TS}})
	return root.TS
}

// StopSession taps Stop in the pane.
func (s *Server) StopSession(user, thread string) {
	s.mu.Lock()
	defer s.unlock()
	s.happen(user, "agent_session_stopped", object{"user": user, "channel": DMChannel(user), "thread_ts": thread})
}
