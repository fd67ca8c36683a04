package fakeslack

import (
	"net/url"
	"slices"
)

const maxUpdateText = 4000

func (s *Server) postMessage(args url.Values) (object, string) {
	if _, ok := s.users[args.Get("channel")]; ok {
		args.Set("channel", DMChannel(args.Get("channel")))
	}
	m, code := s.post(args, "")
	if code != "" {
		return nil, code
	}
	s.publish("echo", m, s.messageEvent(m))
	return object{"channel": m.Channel, "ts": m.TS, "message": s.messageEvent(m)}, ""
}

func (s *Server) postEphemeral(args url.Values) (object, string) {
	if _, ok := s.users[args.Get("user")]; !ok {
		return nil, "user_not_in_channel"
	}
	m, code := s.post(args, args.Get("user"))
	if code != "" {
		return nil, code
	}
	return object{"message_ts": m.TS}, ""
}

func (s *Server) post(args url.Values, ephemeralTo string) (*Message, string) {
	if code := s.checkMember(args.Get("channel")); code != "" {
		return nil, code
	}
	m := &Message{Channel: args.Get("channel"), TS: s.nextTS(), User: BotUser, EphemeralTo: ephemeralTo}
	if thread := args.Get("thread_ts"); thread != "" {
		if !timestamp.MatchString(thread) {
			return nil, "invalid_thread_ts"
		}
		m.Thread = thread
	}
	if code := m.fill(args); code != "" {
		return nil, code
	}
	m.Unfurls = ephemeralTo == "" && (args.Get("unfurl_links") == "true" || args.Get("unfurl_media") != "false")
	s.messages = append(s.messages, m)
	return m, ""
}

func (s *Server) update(args url.Values) (object, string) {
	if code := s.checkMember(args.Get("channel")); code != "" {
		return nil, code
	}
	m := s.findStored(args.Get("channel"), args.Get("ts"))
	switch {
	case m == nil:
		return nil, "message_not_found"
	case m.User != BotUser:
		return nil, "cant_update_message"
	case m.Streaming:
		return nil, "streaming_state_conflict"
	case len(args.Get("text")) > maxUpdateText: // in bytes, the stricter reading of the limit
		return nil, "msg_too_long"
	}
	args.Del("mrkdwn") // not an argument of this method
	edited := *m
	if code := edited.fill(args); code != "" {
		return nil, code
	}
	if !args.Has("blocks") {
		edited.Buttons = m.Buttons // only an empty list clears blocks
	}
	edited.Edits++
	*m = edited
	event := s.messageEvent(m)
	s.publish("echo", m, object{
		"type": "message", "subtype": "message_changed", "channel": m.Channel,
		"channel_type": event["channel_type"], "ts": s.nextTS(), "message": event,
	})
	return object{"channel": m.Channel, "ts": m.TS, "text": m.Fallback}, ""
}

func (s *Server) addReaction(args url.Values) (object, string) {
	m := s.findStored(args.Get("channel"), args.Get("timestamp"))
	switch {
	case m == nil:
		return nil, "message_not_found"
	case slices.Contains(m.Reactions, args.Get("name")):
		return nil, "already_reacted"
	}
	m.Reactions = append(slices.Clone(m.Reactions), args.Get("name"))
	return nil, ""
}

func (s *Server) removeReaction(args url.Values) (object, string) {
	m := s.findStored(args.Get("channel"), args.Get("timestamp"))
	switch {
	case m == nil:
		return nil, "message_not_found"
	case !slices.Contains(m.Reactions, args.Get("name")):
		return nil, "no_reaction"
	}
	m.Reactions = slices.DeleteFunc(slices.Clone(m.Reactions), func(name string) bool { return name == args.Get("name") })
	return nil, ""
}
