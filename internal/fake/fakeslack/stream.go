package fakeslack

import (
	"encoding/json"
	"net/url"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
)

var (
	// inertMarkdown matches an escaped mark, or a span of code.
	inertMarkdown = lazy.Compile("\\\\([[:punct:]])|`([^`]+)`")
	loads         = lazy.Compile(`https?://|!\[`)
)

func (s *Server) startStream(args url.Values) (object, string) {
	channel := args.Get("channel")
	if code := s.checkMember(channel); code != "" {
		return nil, code
	}
	switch {
	case s.findStored(channel, args.Get("thread_ts")) == nil:
		return nil, "invalid_thread_ts"
	case !isBotDM(channel) && args.Get("recipient_user_id") == "":
		return nil, "missing_recipient_user_id"
	case !isBotDM(channel) && args.Get("recipient_team_id") == "":
		return nil, "missing_recipient_team_id"
	}
	m := &Message{Channel: channel, TS: s.nextTS(), Thread: args.Get("thread_ts"), User: BotUser, Streaming: true, Markdown: true}
	if code := m.extend(args); code != "" {
		return nil, code
	}
	s.messages = append(s.messages, m)
	s.publish("echo", m, s.messageEvent(m))
	return object{"channel": channel, "ts": m.TS}, ""
}

func (s *Server) appendStream(args url.Values) (object, string) {
	if !args.Has("chunks") && !args.Has("markdown_text") {
		return nil, "invalid_arguments"
	}
	return s.continueStream(args, true)
}

func (s *Server) stopStream(args url.Values) (object, string) { return s.continueStream(args, false) }

func (s *Server) continueStream(args url.Values, open bool) (object, string) {
	m := s.findStored(args.Get("channel"), args.Get("ts"))
	switch {
	case m == nil:
		return nil, "message_not_found"
	case !m.Streaming:
		return nil, "message_not_in_streaming_state"
	}
	if code := m.extend(args); code != "" {
		return nil, code
	}
	m.Streaming = open
	return object{"channel": m.Channel, "ts": m.TS}, ""
}

// extend adds a call's chunks to a stream. Mentions and links count across chunks. It knows no other mode than chunks.
func (m *Message) extend(args url.Values) string {
	var chunks []textObject
	switch {
	case args.Has("markdown_text"):
		return "streaming_mode_mismatch"
	case args.Has("chunks") && json.Unmarshal([]byte(args.Get("chunks")), &chunks) != nil:
		return "invalid_chunks"
	}
	text := m.streamed
	for _, chunk := range chunks {
		if chunk.Type != "markdown_text" || chunk.Text == "" {
			return "invalid_chunks"
		}
		text += chunk.Text
	}
	if utf8.RuneCountInString(text) > maxMarkdown {
		return "msg_too_long"
	}
	m.streamed, m.Fallback, m.Text = text, text, unescape.Replace(inertMarkdown.ReplaceAllString(text, "$1$2"))
	m.Pings, m.Unfurls = ping.FindAllString(text, -1), loads.MatchString(inertMarkdown.ReplaceAllString(text, " "))
	return ""
}

// ExpireStreams ends every open stream, as Slack does after some minutes.
func (s *Server) ExpireStreams() {
	s.mu.Lock()
	defer s.unlock()
	for _, m := range s.messages {
		m.Streaming = false
	}
}
