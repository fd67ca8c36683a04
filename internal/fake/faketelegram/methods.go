package faketelegram

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
)

const (
	maxText         = 4096 // code points
	maxToast        = 200
	maxCallbackData = 64 // bytes
	maxCommands     = 100
	maxDescription  = 256
)

var commandName = lazy.Compile(`^[a-z0-9_]{1,32}$`)

func (s *Server) sendMessage(call Call) (any, *Fault) {
	c, topic, fault := s.destination(call)
	if fault != nil {
		return nil, fault
	}
	m, fault := content(call)
	if fault != nil {
		return nil, fault
	}
	var reply struct {
		ID       int  `json:"message_id"`
		Optional bool `json:"allow_sending_without_reply"`
	}
	if fault := call.decode("reply_parameters", &reply); fault != nil {
		return nil, fault
	}
	if c.find(reply.ID) != nil {
		m.ReplyTo = reply.ID
	} else if reply.ID != 0 && !reply.Optional {
		return nil, badRequest("message to be replied not found")
	}
	m.Topic, m.FromBot, m.from = topic, true, s.botJSON()
	c.add(m)
	c.botPosted = true
	return s.messageJSON(c, m, true), nil
}

func (s *Server) editMessageText(call Call) (any, *Fault) {
	c, _, fault := s.destination(call)
	if fault != nil {
		return nil, fault
	}
	next, fault := content(call)
	if fault != nil {
		return nil, fault
	}
	m := c.find(int(call.number("message_id")))
	switch {
	case m == nil:
		return nil, badRequest("message to edit not found")
	case !m.FromBot:
		return nil, badRequest("message can't be edited")
	case m.Text == next.Text && slices.Equal(m.Entities, next.Entities) && reflect.DeepEqual(m.Keyboard, next.Keyboard):
		return nil, badRequest("message is not modified")
	}
	m.Text, m.Entities, m.Keyboard, m.Preview = next.Text, next.Entities, next.Keyboard, next.Preview
	m.Edits++
	return s.messageJSON(c, m, true), nil
}

func (s *Server) sendChatAction(call Call) (any, *Fault) {
	c, topic, fault := s.destination(call)
	if fault != nil {
		return nil, fault
	}
	if call.Fields["action"] != "typing" {
		return nil, badRequest("wrong parameter action in request")
	}
	s.typing = append(s.typing, Typing{Chat: c.id, Topic: topic})
	return true, nil
}

func (s *Server) answerCallbackQuery(call Call) (any, *Fault) {
	id, text := call.Fields["callback_query_id"], call.Fields["text"]
	switch {
	case !s.taps[id]:
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	case utf8.RuneCountInString(text) > maxToast:
		return nil, badRequest("MESSAGE_TOO_LONG")
	}
	s.taps[id] = false
	s.toasts = append(s.toasts, Toast{Tap: id, Text: text})
	return true, nil
}

func (s *Server) setMyCommands(call Call) (any, *Fault) {
	var commands []Command
	if fault := call.decode("commands", &commands); fault != nil {
		return nil, fault
	}
	language := call.Fields["language_code"]
	if language != "" && len(language) != 2 {
		return nil, badRequest("invalid language code specified")
	}
	if len(commands) > maxCommands {
		return nil, badRequest("BOT_COMMANDS_TOO_MUCH")
	}
	for _, command := range commands {
		if !commandName.MatchString(command.Name) {
			return nil, badRequest("BOT_COMMAND_INVALID")
		}
		if n := utf8.RuneCountInString(command.Description); n == 0 || n > maxDescription {
			return nil, badRequest("BOT_COMMAND_DESCRIPTION_INVALID")
		}
	}
	s.commands[language] = commands
	return true, nil
}

// destination finds the chat and topic that the bot may write to.
func (s *Server) destination(call Call) (*chat, int, *Fault) {
	c, topic := s.chats[call.number("chat_id")], int(call.number("message_thread_id"))
	switch {
	case c == nil: // also a person who has never written: a bot cannot open a chat
		return nil, 0, badRequest("chat not found")
	case c.blocked && c.id > 0:
		return nil, 0, &Fault{Code: http.StatusForbidden, Description: "Forbidden: bot was blocked by the user"}
	case c.blocked:
		return nil, 0, &Fault{Code: http.StatusForbidden, Description: "Forbidden: bot was kicked from the supergroup chat"}
	case c.migratedTo != 0:
		fault := badRequest("group chat was upgraded to a supergroup chat")
		fault.migrateTo = c.migratedTo
		return nil, 0, fault
	case topic == 1 || topic != 0 && !slices.Contains(c.topics, topic):
		return nil, 0, badRequest("message thread not found")
	}
	return c, topic, nil
}

// content reads and checks what sending and editing have in common.
func content(call Call) (*Message, *Fault) {
	m := &Message{Text: call.Fields["text"]}
	var markup struct {
		Rows [][]Button `json:"inline_keyboard"`
	}
	var preview struct {
		Disabled bool `json:"is_disabled"`
	}
	if fault := cmp.Or(
		checkText(m.Text), call.decode("entities", &m.Entities),
		call.decode("reply_markup", &markup), call.decode("link_preview_options", &preview),
	); fault != nil {
		return nil, fault
	}
	if call.Fields["parse_mode"] != "" {
		return nil, badRequest("can't parse entities: the stand-in reads entities only, not parse_mode")
	}
	if _, given := call.Fields["reply_markup"]; given && markup.Rows == nil {
		return nil, badRequest(`field "inline_keyboard" must be of type Array`)
	}
	if fault := cmp.Or(checkEntities(m.Text, m.Entities), checkButtons(markup.Rows)); fault != nil {
		return nil, fault
	}
	if len(markup.Rows) > 0 {
		m.Keyboard = markup.Rows
	}
	m.Entities, m.Preview = detect(m.Text, m.Entities...), !preview.Disabled
	return m, nil
}

func checkText(text string) *Fault {
	switch {
	case !utf8.ValidString(text):
		return badRequest("text must be encoded in UTF-8")
	case strings.TrimSpace(text) == "":
		return badRequest("message text is empty")
	case utf8.RuneCountInString(text) > maxText:
		return badRequest("message is too long")
	}
	return nil
}

func checkButtons(rows [][]Button) *Fault {
	for _, button := range slices.Concat(rows...) {
		switch {
		case button.Label == "":
			return badRequest("can't parse inline keyboard button: text is empty")
		case button.Data == "" || len(button.Data) > maxCallbackData:
			return badRequest("BUTTON_DATA_INVALID")
		case !slices.Contains([]string{"", "primary", "success", "danger"}, button.Style):
			return badRequest("can't parse inline keyboard button: invalid button style")
		}
	}
	return nil
}
