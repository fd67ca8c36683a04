package telegram

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/locales"
)

// message translates one message, or the parts of an album, and reports whether it is
// meant for the bot. The sender is empty where the author hides behind a group or channel.
func (l *listener) message(parts []*models.Message) (bot.Incoming, bool) {
	m := parts[0]
	if isService(m) || m.IsAutomaticForward || m.SenderChat == nil && (m.From == nil || m.From.IsBot) {
		return bot.Incoming{}, false
	}
	in := bot.Incoming{
		ID: l.messageID(m.Chat.ID, m.ID), From: l.address(m), Quote: l.quote(m),
		Private: m.Chat.Type == models.ChatTypePrivate, Forwarded: m.ForwardOrigin != nil,
	}
	if m.SenderChat == nil {
		in.Sender = sender(m.From)
	}
	var texts []string
	var called, forOtherBot bool
	for _, part := range parts {
		words := l.read(part)
		if words.text != "" {
			texts = append(texts, words.text)
		}
		called, forOtherBot = called || words.callsBot, forOtherBot || words.forOtherBot
		in.Files = append(in.Files, l.files(part)...)
	}
	in.Text = strings.Join(texts, "\n")
	if at := m.Location; at != nil { // a venue has one too; forwarded or not, it holds nobody's words
		in.Text, in.Forwarded = geo.Point(at.Latitude, at.Longitude), false
	}

	parent := repliedTo(m)
	answersBot := parent != nil && parent.From != nil && parent.From.ID == l.me.ID && (in.Text != "" || len(in.Files) > 0)
	// A mention inside a forwarded message was not written by this sender.
	return in, in.Private || !forOtherBot && (answersBot || called && !in.Forwarded)
}

// tap translates a button press. Its answer replies to the message that has the button.
func (l *listener) tap(query *models.CallbackQuery) (bot.Incoming, bool) {
	m := query.Message.Message
	if gone := query.Message.InaccessibleMessage; gone != nil {
		m = &models.Message{ID: gone.MessageID, Chat: gone.Chat}
	}
	if m == nil || query.Data == "" {
		return bot.Incoming{}, false
	}
	return bot.Incoming{
		ID: bot.MessageID(query.ID), From: l.address(m), Sender: sender(&query.From),
		Private: m.Chat.Type == models.ChatTypePrivate, Button: query.Data,
	}, true
}

func (a *Adapter) address(m *models.Message) bot.Address {
	address := bot.Address{Chat: strconv.FormatInt(a.state.firstID(m.Chat.ID), 10), ReplyTo: a.messageID(m.Chat.ID, m.ID)}
	// A chain of replies has a thread id too, but nothing can be sent to it.
	if m.IsTopicMessage && m.MessageThreadID > generalTopic {
		address.Thread = strconv.Itoa(m.MessageThreadID)
	}
	return address
}

func sender(user *models.User) bot.Sender {
	lang, _ := locales.Parse(user.LanguageCode)
	return bot.Sender{
		ID: strconv.FormatInt(user.ID, 10), Name: strings.TrimSpace(user.FirstName + " " + user.LastName), Language: lang,
	}
}

// repliedTo leaves out a topic's opening, to which Telegram makes every message in the topic a reply.
func repliedTo(m *models.Message) *models.Message {
	parent := m.ReplyToMessage
	if parent == nil || parent.ForumTopicCreated != nil || m.IsTopicMessage && parent.ID == m.MessageThreadID {
		return nil
	}
	return parent
}

// quote prefers the words that the sender selected to the whole message.
func (l *listener) quote(m *models.Message) *bot.Quote {
	var quote bot.Quote
	if parent := repliedTo(m); parent != nil {
		quote = bot.Quote{ID: l.messageID(m.Chat.ID, parent.ID), Text: l.read(parent).text}
	}
	if m.Quote != nil && (m.Quote.IsManual || quote.Text == "") {
		quote.Text = m.Quote.Text
	}
	if quote == (bot.Quote{}) {
		return nil
	}
	return &quote
}

// isService reports the events that Telegram puts in a private chat under the person's name.
func isService(m *models.Message) bool {
	return m.PinnedMessage != nil || m.MessageAutoDeleteTimerChanged != nil || m.ChatBackgroundSet != nil ||
		m.WriteAccessAllowed != nil || m.ConnectedWebsite != "" || m.ForumTopicCreated != nil || m.ForumTopicEdited != nil
}

// words is a message's text or caption, and whom it addresses.
type words struct {
	text                  string
	callsBot, forOtherBot bool
}

// read takes the bot's name out of a text, and spells out the addresses of its links.
func (l *listener) read(m *models.Message) words {
	units := utf16.Encode([]rune(cmp.Or(m.Text, m.Caption)))
	entities := slices.Concat(m.Entities, m.CaptionEntities)
	slices.SortStableFunc(entities, func(a, b models.MessageEntity) int { return a.Offset - b.Offset })
	var w words
	var text strings.Builder
	done := 0
	copyTo := func(end int) {
		text.WriteString(string(utf16.Decode(units[done:end])))
		done = end
	}
	for _, e := range entities {
		end := e.Offset + e.Length
		if e.Offset < done || e.Length <= 0 || end > len(units) {
			continue
		}
		marked := string(utf16.Decode(units[e.Offset:end]))
		switch {
		case e.Type == models.MessageEntityTypeBotCommand && e.Offset == 0:
			command, name, named := strings.Cut(marked, "@")
			if w.forOtherBot = named && !strings.EqualFold(name, l.me.Username); !w.forOtherBot {
				text.WriteString(command)
				w.callsBot, done = true, end
			}
		case l.mentionsBot(e, marked):
			copyTo(e.Offset)
			w.callsBot, done = true, skipAfterMention(units, e.Offset, end)
		case e.Type == models.MessageEntityTypeTextLink && e.URL != marked:
			copyTo(end)
			text.WriteString(" (" + e.URL + ")")
		}
	}
	copyTo(len(units))
	w.text = strings.TrimSpace(text.String())
	return w
}

func (l *listener) mentionsBot(e models.MessageEntity, marked string) bool {
	return e.Type == models.MessageEntityTypeMention && strings.EqualFold(marked, "@"+l.me.Username) ||
		e.Type == models.MessageEntityTypeTextMention && e.User != nil && e.User.ID == l.me.ID
}

// skipAfterMention passes over the comma or space that only set the mention apart.
func skipAfterMention(units []uint16, start, end int) int {
	var filler string
	if start == 0 {
		filler = " ,:，："
	} else if units[start-1] == ' ' {
		filler = " "
	}
	for end < len(units) && strings.ContainsRune(filler, rune(units[end])) {
		end++
	}
	return end
}
