package fakeslack

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Scopes lists what the bot token may do at first.
func Scopes() []string {
	return []string{
		"app_mentions:read", "channels:history", "channels:read", "chat:write", "commands", "files:read", "files:write",
		"groups:history", "groups:read", "im:history", "im:write", "mpim:history", "reactions:write", "users:read",
		"assistant:write", "reactions:read",
	}
}

// method runs under the lock, and returns a result or one of Slack's error codes.
type method func(args url.Values) (result object, code string)

func (s *Server) method(name string) (run method, scope string) {
	switch name {
	case "auth.test":
		return s.authTest, ""
	case "apps.connections.open":
		return s.openConnection, ""
	case "users.info":
		return s.userInfo, "users:read"
	case "conversations.info":
		return s.channelInfo, "channels:read"
	case "conversations.open":
		return s.openDM, "im:write"
	case "conversations.replies":
		return s.replies, ""
	case "chat.postMessage":
		return s.postMessage, "chat:write"
	case "chat.postEphemeral":
		return s.postEphemeral, "chat:write"
	case "chat.update":
		return s.update, "chat:write"
	case "chat.startStream":
		return s.startStream, "chat:write"
	case "chat.appendStream":
		return s.appendStream, "chat:write"
	case "chat.stopStream":
		return s.stopStream, "chat:write"
	case "reactions.add":
		return s.addReaction, "reactions:write"
	case "reactions.remove":
		return s.removeReaction, "reactions:write"
	case "files.info":
		return s.fileInfo, "files:read"
	case "files.getUploadURLExternal":
		return s.startUpload, "files:write"
	case "files.completeUploadExternal":
		return s.completeUpload, "files:write"
	}
	return s.viewMethod(name)
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("method")
	args := arguments(r)
	if s.fail(w, r, name) {
		return
	}
	s.mu.Lock()
	defer s.unlock()
	run, scope := s.method(name)
	var result object
	code := s.checkToken(name, cmp.Or(bearer(r), r.PostForm.Get("token")))
	switch {
	case run == nil:
		code = "unknown_method"
	case code != "":
	case scope != "" && !slices.Contains(s.scopes, scope):
		result, code = object{"needed": scope}, "missing_scope"
	default:
		w.Header().Set("X-OAuth-Scopes", strings.Join(s.scopes, ","))
		result, code = run(args)
	}
	answer(w, http.StatusOK, result, code)
}

func (s *Server) checkToken(method, token string) string {
	wanted, other := s.botToken, s.appToken
	if method == "apps.connections.open" {
		wanted, other = other, wanted
	}
	switch token {
	case "":
		return "not_authed"
	case wanted:
		return ""
	case other:
		return "not_allowed_token_type"
	}
	return "invalid_auth"
}

func bearer(r *http.Request) string {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer")
	return strings.TrimSpace(token)
}

// arguments reads a form or a JSON object. Values that are not strings stay JSON.
func arguments(r *http.Request) url.Values {
	_ = r.ParseForm()
	var fields map[string]json.RawMessage
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		_ = json.NewDecoder(r.Body).Decode(&fields)
	}
	for name, raw := range fields {
		var value string
		if json.Unmarshal(raw, &value) != nil {
			value = string(raw)
		}
		r.Form.Set(name, value)
	}
	return r.Form
}

func answer(w http.ResponseWriter, status int, result object, code string) {
	body := object{"ok": code == ""}
	if code != "" {
		body["error"] = code
	}
	maps.Copy(body, result)
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *Server) authTest(url.Values) (object, string) {
	return object{"team": "Home", "team_id": Team, "user": BotName, "user_id": BotUser, "bot_id": botID}, ""
}

func (s *Server) openConnection(url.Values) (object, string) {
	ticket := s.next("ticket-")
	s.tickets[ticket] = true
	return object{"url": "ws" + strings.TrimPrefix(s.http.URL, "http") + "/link?ticket=" + ticket}, ""
}

func (s *Server) userInfo(args url.Values) (object, string) {
	u, ok := s.users[args.Get("user")]
	if !ok {
		return nil, "user_not_found"
	}
	user := object{
		"id": u.ID, "team_id": u.Team, "name": strings.ToLower(u.Name), "real_name": u.Name, "tz": u.Zone,
		"is_bot": u.ID == BotUser, "profile": object{"display_name": "", "real_name": u.Name},
	}
	if args.Get("include_locale") == "true" {
		user["locale"] = u.Locale
	}
	return object{"user": user}, ""
}

func (s *Server) channelInfo(args url.Values) (object, string) {
	c, ok := s.channels[args.Get("channel")]
	if !ok || c.WithoutBot && strings.HasPrefix(c.ID, "D") {
		return nil, "channel_not_found"
	}
	return object{"channel": object{"id": c.ID, "name": c.Name, "is_im": isBotDM(c.ID), "is_member": !c.WithoutBot}}, ""
}

func (s *Server) openDM(args url.Values) (object, string) {
	if _, ok := s.users[args.Get("users")]; !ok {
		return nil, "user_not_found"
	}
	return object{"channel": object{"id": DMChannel(args.Get("users"))}}, ""
}

// checkMember refuses a conversation that the bot is not in.
func (s *Server) checkMember(channel string) string {
	c, ok := s.channels[channel]
	switch {
	case !ok, c.WithoutBot && strings.HasPrefix(channel, "D"):
		return "channel_not_found"
	case c.WithoutBot:
		return "not_in_channel"
	}
	return ""
}

func (s *Server) replies(args url.Values) (object, string) {
	channel, scope := args.Get("channel"), "channels:history"
	if isBotDM(channel) {
		scope = "im:history"
	}
	if !slices.Contains(s.scopes, scope) {
		return object{"needed": scope}, "missing_scope"
	}
	if code := s.checkMember(channel); code != "" {
		return nil, code
	}
	parent := s.findStored(channel, args.Get("ts"))
	if parent == nil {
		return nil, "thread_not_found"
	}
	thread := []object{s.messageEvent(parent)}
	for _, m := range s.messages {
		if m.Channel == channel && m.Thread == parent.TS && m.EphemeralTo == "" && (args.Get("latest") == "" || m.TS < args.Get("latest")) {
			thread = append(thread, s.messageEvent(m))
		}
	}
	from, _ := strconv.Atoi(args.Get("cursor"))
	limit, _ := strconv.Atoi(args.Get("limit"))
	from, next := min(from, len(thread)), ""
	end := min(from+cmp.Or(limit, 1000), len(thread))
	if end < len(thread) {
		next = strconv.Itoa(end)
	}
	return object{"messages": thread[from:end], "has_more": next != "", "response_metadata": object{"next_cursor": next}}, ""
}
