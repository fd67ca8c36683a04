package stage

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/ids"
)

// Platform is the name of the stage's own platform.
const Platform = "stage"

// Chat is a platform in memory.
type Chat struct {
	mu      sync.Mutex
	log     []Post
	visited []bot.Address
	busy    int
	refuse  func(bot.Outgoing) error
	// refuseFile is refuse for files.
	refuseFile func(bot.Upload) error
}

// Post is one message or edit that the bot sent.
type Post struct {
	ID bot.MessageID
	bot.Outgoing
	// Files are those that followed it.
	Files []bot.Upload
}

// Direct returns a private message from a person.
func Direct(person, text string) bot.Incoming {
	return bot.Incoming{
		ID: bot.MessageID(ids.Random()), From: bot.Address{Chat: person}, Private: true, Text: text,
		Sender: bot.Sender{ID: person, Name: strings.ToUpper(person[:1]) + person[1:]},
	}
}

// InChannel returns a message from a person in a channel.
func InChannel(channel, person, text string) bot.Incoming {
	in := Direct(person, text)
	in.From.Chat, in.Private = channel, false
	return in
}

// Tap returns a person's tap on the button whose label starts so, and reports whether there is one.
func (p Post) Tap(person, label string) (bot.Incoming, bool) {
	in := Direct(person, "")
	in.From, in.Private = p.To, p.To.Chat == person
	i := slices.IndexFunc(p.Buttons, func(b bot.Button) bool { return strings.HasPrefix(b.Label, label) })
	if i >= 0 {
		in.Button = p.Buttons[i].ID
	}
	return in, i >= 0
}

// Reply returns a person's message that quotes the post.
func (p Post) Reply(person, text string) bot.Incoming {
	in := Direct(person, text)
	in.From, in.Private = bot.Address{Chat: p.To.Chat, Thread: p.To.Thread}, p.To.Chat == person
	in.Quote = &bot.Quote{ID: p.ID, Text: p.Text}
	return in
}

// Labels returns the labels of the buttons.
func (p Post) Labels() []string {
	var labels []string
	for _, button := range p.Buttons {
		labels = append(labels, button.Label)
	}
	return labels
}

// Log returns all that the bot has sent, edits too, in order.
func (c *Chat) Log() []Post {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.log)
}

// Shown returns the bot's messages as they now stand.
func (c *Chat) Shown() []Post {
	var shown []Post
	for _, post := range c.Log() {
		if i := slices.IndexFunc(shown, func(p Post) bool { return p.ID == post.ID }); i >= 0 {
			post.Files = slices.Concat(shown[i].Files, post.Files)
			shown[i] = post
		} else {
			shown = append(shown, post)
		}
	}
	return shown
}

// Refuse sets what decides whether a send fails. Nil lets all pass.
func (c *Chat) Refuse(refuse func(bot.Outgoing) error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refuse = refuse
}

// RefuseFiles sets what decides whether an upload fails. Nil lets all pass.
func (c *Chat) RefuseFiles(refuse func(bot.Upload) error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refuseFile = refuse
}

// Typing reports whether a sign of life is showing.
func (c *Chat) Typing() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.busy > 0
}

func (c *Chat) visit(at bot.Address) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, place := range []bot.Address{{Chat: at.Chat, Thread: at.Thread}, {Chat: at.Chat}} {
		if !slices.Contains(c.visited, place) {
			c.visited = append(c.visited, place)
		}
	}
}

func (c *Chat) places() []bot.Address {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.visited)
}

// Paced is a Chat that people type into by hand: answers are streamed, and fragments joined.
type Paced struct {
	*Chat
	Every time.Duration
}

// Pace implements bot.Paced.
func (p Paced) Pace(bot.Address) time.Duration { return p.Every }

// Platform implements bot.Adapter.
func (*Chat) Platform() string { return Platform }

// Health implements bot.Adapter.
func (*Chat) Health() error { return nil }

// Listen implements bot.Adapter. Inputs come through Stage.Send.
func (*Chat) Listen(ctx context.Context, _ bot.Accept) error {
	<-ctx.Done()
	return nil
}

// Send implements bot.Adapter.
func (c *Chat) Send(_ context.Context, out bot.Outgoing) (bot.MessageID, error) {
	if strings.TrimSpace(out.Text) == "" {
		return "", bot.ErrUndeliverable
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.refuse != nil {
		if err := c.refuse(out); err != nil {
			return "", err
		}
	}
	post := Post{ID: out.Edit, Outgoing: out}
	if post.ID == "" {
		post.ID = bot.MessageID(strconv.Itoa(len(c.log) + 1))
	}
	c.log = append(c.log, post)
	return post.ID, nil
}

// SendFile implements bot.Adapter. The file joins the latest post at its address.
func (c *Chat) SendFile(_ context.Context, to bot.Address, file bot.Upload) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.refuseFile != nil {
		if err := c.refuseFile(file); err != nil {
			return err
		}
	}
	for i, post := range slices.Backward(c.log) {
		if post.To.Chat == to.Chat && post.To.Thread == to.Thread {
			c.log[i].Files = append(slices.Clone(post.Files), file)
			return nil
		}
	}
	return bot.ErrUndeliverable
}

// Busy implements bot.Adapter.
func (c *Chat) Busy(ctx context.Context, _ bot.Address) {
	c.mu.Lock()
	c.busy++
	c.mu.Unlock()
	<-ctx.Done()
	c.mu.Lock()
	c.busy--
	c.mu.Unlock()
}
