package fakeslack

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"time"
	"unicode/utf8"
)

// Slack's limits on one view.
const (
	maxViewBlocks = 100
	maxViewBytes  = 250 << 10
	maxViewTitle  = 24
	maxMetadata   = 3000
	maxInput      = 3000
	maxInputLabel = 2000
	maxHeader     = 150
	maxPrompts    = 4
)

// View is a modal or an App Home.
type View struct {
	ID, Title string
	// Texts are those of its headers, sections and footnotes.
	Texts   []string
	Buttons []Button
	// Inputs holds each input's first value, and Options what each option stands for, by their labels.
	Inputs, Options map[string]string
	Blocks          int

	raw    object
	inputs map[string]input
}

type input struct {
	block, action   string
	optional, picks bool
}

// screens is what people see beside messages.
type screens struct {
	triggers      map[string]*trigger
	modals, homes map[string]View
	panes         map[string]Pane
	slow          bool
}

type trigger struct {
	user    string
	expires time.Time
	used    bool
}

type element struct {
	Type, Value, Style string
	ID                 string `json:"action_id"`
	Text               json.RawMessage
	Initial            string `json:"initial_value"`
	Options            []struct {
		Text  textObject
		Value string
	}
}

func (s *Server) screen() *screens {
	if s.screens == nil {
		s.screens = &screens{triggers: map[string]*trigger{}, modals: map[string]View{}, homes: map[string]View{}, panes: map[string]Pane{}}
	}
	return s.screens
}

func (s *Server) viewMethod(name string) (run method, scope string) {
	switch name {
	case "views.open":
		return s.openView, ""
	case "views.publish":
		return s.publishView, ""
	case "assistant.threads.setSuggestedPrompts":
		return s.setPrompts, "assistant:write"
	case "assistant.threads.setStatus":
		return s.setStatus, "assistant:write"
	case "agents.sessions.setStatus":
		return s.setSession, "assistant:write"
	}
	return nil, ""
}

func (s *Server) newTrigger(user string) string {
	id, t := s.next("1.2."), &trigger{user: user}
	if !s.screen().slow {
		t.expires = time.Now().Add(ackWindow)
	}
	s.screen().triggers[id] = t
	return id
}

// DelayTriggers makes every trigger from now on more than three seconds old when it arrives.
func (s *Server) DelayTriggers() {
	s.mu.Lock()
	defer s.unlock()
	s.screen().slow = true
}

func (s *Server) openView(args url.Values) (object, string) {
	t := s.screen().triggers[args.Get("trigger_id")]
	switch {
	case t == nil:
		return nil, "invalid_trigger_id"
	case t.used:
		return nil, "exchanged_trigger_id"
	case time.Now().After(t.expires):
		return nil, "expired_trigger_id"
	}
	t.used = true
	return s.show(s.screen().modals, t.user, "modal", args.Get("view"))
}

func (s *Server) publishView(args url.Values) (object, string) {
	if _, ok := s.users[args.Get("user_id")]; !ok {
		return nil, "invalid_arguments"
	}
	return s.show(s.screen().homes, args.Get("user_id"), "home", args.Get("view"))
}

func (s *Server) show(on map[string]View, user, kind, text string) (object, string) {
	if len(text) > maxViewBytes {
		return nil, "view_too_large"
	}
	v := View{ID: s.next("V"), Inputs: map[string]string{}, Options: map[string]string{}, inputs: map[string]input{}}
	if !v.read(kind, []byte(text)) {
		return nil, "invalid_arguments"
	}
	v.raw["id"], on[user] = v.ID, v
	return object{"view": object{"id": v.ID}}, ""
}

// read fills a view in, and reports whether it is valid.
func (v *View) read(kind string, data []byte) bool {
	var view struct {
		Type                 string
		Title, Submit, Close textObject
		Metadata             string `json:"private_metadata"`
		Blocks               []struct {
			Type        string
			ID          string `json:"block_id"`
			Text, Label textObject
			Optional    bool
			Element     element
			Accessory   *element
			Elements    []element
		}
	}
	ok := json.Unmarshal(data, &view) == nil && json.Unmarshal(data, &v.raw) == nil && view.Type == kind &&
		len(view.Blocks) <= maxViewBlocks && len(view.Metadata) <= maxMetadata &&
		(kind == "home" || within(view.Title.Text, maxViewTitle) && utf8.RuneCountInString(view.Close.Text) <= maxViewTitle)
	v.Title, v.Blocks = view.Title.Text, len(view.Blocks)
	ids := map[string]bool{}
	for _, b := range view.Blocks {
		ok, ids[b.ID] = ok && (b.ID == "" || !ids[b.ID]) && len(b.ID) <= maxBlockID, true
		switch b.Type {
		case "header":
			ok = ok && v.addText(b.Text.Text, maxHeader)
		case "section":
			ok = ok && v.addText(b.Text.Text, maxSection) && (b.Accessory == nil || v.addButton(b.ID, *b.Accessory))
		case "context":
			for _, e := range b.Elements {
				var text string
				ok = ok && json.Unmarshal(e.Text, &text) == nil && v.addText(text, maxSection)
			}
		case "actions":
			ok = ok && len(b.Elements) > 0 && len(b.Elements) <= maxButtons &&
				!slices.ContainsFunc(b.Elements, func(e element) bool { return !v.addButton(b.ID, e) })
		case "input":
			label, e := unescape.Replace(b.Label.Text), b.Element
			v.Inputs[label], v.inputs[label] = e.Initial, input{b.ID, e.ID, b.Optional, len(e.Options) > 0}
			ok = ok && within(label, maxInputLabel) && within(view.Submit.Text, maxViewTitle) && utf8.RuneCountInString(e.Initial) <= maxInput
			for _, option := range e.Options {
				v.Options[option.Text.Text], ok = option.Value, ok && within(option.Text.Text, maxLabel) && within(option.Value, maxHeader)
			}
		default:
			ok = ok && b.Type == "divider"
		}
	}
	return ok
}

func (v *View) addText(text string, limit int) bool {
	v.Texts = append(v.Texts, unescape.Replace(text))
	return within(text, limit)
}

func (v *View) addButton(block string, e element) bool {
	var label textObject
	err := json.Unmarshal(e.Text, &label)
	v.Buttons = append(v.Buttons, Button{Label: unescape.Replace(label.Text), Value: e.Value, Style: e.Style, actionID: e.ID, blockID: block})
	return err == nil && e.Type == "button" && within(label.Text, maxLabel) && len(e.Value) <= maxValue
}

// Modal returns the last modal that was opened for a user, and Home their App Home. Its ID is empty if there is none.
func (s *Server) Modal(user string) View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen().modals[user]
}

// Home is as Modal.
func (s *Server) Home(user string) View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen().homes[user]
}

func (s *Server) interactAs(user, kind string, payload object) error {
	payload["type"], payload["trigger_id"] = kind, s.newTrigger(user)
	payload["team"], payload["user"] = object{"id": Team}, object{"id": user, "team_id": s.user(user).Team}
	return s.interact("interactive", payload)
}

// Submit submits a modal with some inputs changed, by their labels. The app's answer is the last Envelope's Reply.
func (s *Server) Submit(user string, v View, typed map[string]string) error {
	s.mu.Lock()
	defer s.unlock()
	values := object{}
	for label, in := range v.inputs {
		value, changed := typed[label]
		if !changed {
			value = v.Inputs[label]
		}
		state := object{"type": "plain_text_input", "value": value}
		switch {
		case value == "" && !in.optional, utf8.RuneCountInString(value) > maxInput:
			return fmt.Errorf("the input %q does not take %q", label, value)
		case value == "":
			state["value"] = nil
		case in.picks:
			state = object{"type": "radio_buttons", "selected_option": object{"value": v.Options[value]}}
		}
		values[in.block] = object{in.action: state}
	}
	view := object{"state": object{"values": values}}
	for key, value := range v.raw {
		view[key] = value
	}
	return s.interactAs(user, "view_submission", object{"view": view})
}

// Press taps the first button with this label on an App Home.
func (s *Server) Press(user string, v View, label string) error {
	s.mu.Lock()
	defer s.unlock()
	i := slices.IndexFunc(v.Buttons, func(b Button) bool { return b.Label == label })
	if i < 0 {
		return fmt.Errorf("no button %q among %+v", label, v.Buttons)
	}
	b := v.Buttons[i]
	return s.interactAs(user, "block_actions", object{
		"container": object{"type": "view", "view_id": v.ID}, "view": v.raw,
		"actions": []object{{"type": "button", "action_id": b.actionID, "block_id": b.blockID, "value": b.Value, "action_ts": s.nextTS()}},
	})
}

// Shortcut runs a message shortcut on a message with this text.
func (s *Server) Shortcut(user, channel, callback, text string) error {
	s.mu.Lock()
	defer s.unlock()
	return s.interactAs(user, "message_action", object{
		"callback_id": callback, "channel": object{"id": channel}, "response_url": s.newHook(&hook{channel: channel, user: user}),
		"message": object{"type": "message", "text": markUp(text), "ts": s.nextTS()},
	})
}
