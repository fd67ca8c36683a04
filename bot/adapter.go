package bot

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/nod/nod/locales"
)

// Adapter translates one platform to and from the bot's types.
type Adapter interface {
	// Platform is a short lower-case name. It is part of stored keys, so it never changes.
	Platform() string
	// Listen passes inputs to accept, in order, until ctx ends. It acknowledges an input to
	// the platform only after accept has returned without an error, and it outlasts outages.
	// It returns early only when it can never work, as with a wrong token.
	Listen(ctx context.Context, accept Accept) error
	// Send posts or edits one message. It splits a long text, with the buttons on the last
	// part, whose id it returns. The bot retries a failure, unless it is ErrUndeliverable.
	Send(context.Context, Outgoing) (MessageID, error)
	// SendFile posts one file. It fails as Send does; a *locales.Error in the chain tells the person why.
	SendFile(ctx context.Context, to Address, file Upload) error
	// Busy shows the platform's sign of life until ctx ends. It may fail in silence.
	Busy(ctx context.Context, to Address)
	// Health returns nil while the platform is reachable. Otherwise it is a *locales.Error.
	Health() error
}

// Paced is an Adapter of a platform that people type into by hand, and that limits how often a message may be rewritten.
// On it, answers are streamed and quick fragments are joined into one request.
type Paced interface {
	// Pace returns the least time between two passing states in a chat.
	Pace(Address) time.Duration
}

// Accept stores one input. It is safe to pass the same input twice. A notice is a short
// text that the adapter shows to the sender at once, as privately as the platform allows.
type Accept func(context.Context, Incoming) (notice string, err error)

// MessageID names a message within its chat. Only the adapter parses it.
type MessageID string

// Address is where a message goes. Its parts are opaque outside the adapter, and hold no "/" but Via.
type Address struct {
	Chat   string `json:"chat"`
	Thread string `json:"thread,omitempty"`
	// ReplyTo is the message that is being answered, if any.
	ReplyTo MessageID `json:"reply_to,omitempty"`
	// Via is a short-lived handle that came with the latest input, such as a response URL.
	Via string `json:"via,omitempty"`
}

// Sender is an account on a platform.
type Sender struct {
	ID   string
	Name string
	// Language and Zone (an IANA name) are the platform's hints, and may be empty.
	Language locales.Lang
	Zone     string
}

// Incoming is a message or a tap that is meant for the bot.
type Incoming struct {
	// ID is the same for every delivery of this input, and unique in its chat.
	ID MessageID
	// From is where the answer goes.
	From   Address
	Sender Sender
	// Private reports that only the sender and the bot can read the chat.
	Private bool
	// OpensThread reports a message at the top level of a channel, whose answer starts
	// From.Thread. Later messages, such as reminders, go to the channel itself.
	OpensThread bool
	// Text is as typed, without the bot's mention or the platform's markup. A command is "/name rest".
	Text string
	// Forwarded reports that Text is somebody else's words.
	Forwarded bool
	Quote     *Quote
	Files     []File
	// Button is the id of the tapped button; Text is then empty.
	Button string
	// Edited reports a new Text for the message of this ID. One that changes nothing is dropped.
	Edited bool
	// Unaddressed reports a line in a thread that mentions nobody. The bot acts on it only if it follows up
	// the sender's own request there. Otherwise it says nothing and keeps nothing.
	Unaddressed bool
	// Earlier, if set, fetches the thread's earlier messages, oldest first. The bot calls it only for an input that it takes.
	Earlier func(context.Context) []Line
	// Reaction, if set, is all that the input is.
	Reaction *Reaction
}

// Line is one earlier message of a thread, by a person or another bot.
type Line struct{ Name, Text string }

// Reaction is a thumb on one of the bot's messages.
type Reaction struct {
	To MessageID
	// Score is 1 for 👍, -1 for 👎, and 0 once it is taken back.
	Score int
}

// Quote is the message that an input replies to.
type Quote struct {
	ID MessageID
	// Text may be empty where the platform does not supply it.
	Text string
}

// File is an attachment. The bot opens it inside Accept, and only for an allowed sender.
type File struct {
	Name string
	// Voice marks a voice note, as against an audio file.
	Voice bool
	// Size is in bytes, or zero if unknown.
	Size int64
	// Open's error is shown to the sender if it is a *locales.Error.
	Open func(context.Context) (io.ReadCloser, error)
}

// Outgoing is a message from the bot.
type Outgoing struct {
	To Address `json:"to"`
	// Text is shown exactly as it is, unless Markdown is set. It never pings anybody.
	Text     string `json:"text"`
	Markdown bool   `json:"markdown,omitempty"`
	// Passing marks a state that is about to be rewritten, such as a checklist's. It may be left out if a newer one is at hand.
	Passing bool `json:"passing,omitempty"`
	// Draft marks a passing state that is the beginning of an answer. Where the platform has a preview for
	// that, Send may show it there and return no id; the next state, or the answer, then has no Edit.
	Draft bool `json:"draft,omitempty"`
	// Buttons are in reading order. An edit without any removes those that were there.
	Buttons []Button `json:"buttons,omitempty"`
	// Edit names the message to replace. If that is gone, Send posts a new one.
	Edit MessageID `json:"edit,omitempty"`
}

// Upload is a file from the bot.
type Upload struct {
	Name string
	// Path is the full path at which it can be read.
	Path string
	Size int64
}

// Button is an inline button. Its ID is at most 32 ASCII letters and digits.
type Button struct {
	ID      string `json:"id"`
	Label   string `json:"label"`
	Primary bool   `json:"primary,omitempty"`
	// Extra marks one that approves and also allows more in advance. It should not be hit by habit.
	Extra bool `json:"extra,omitempty"`
}

// ErrUndeliverable is wrapped by Send when trying again cannot help, as when the bot is blocked.
var ErrUndeliverable = errors.New("the message cannot be delivered")

// RetryAfter is returned by Send when the platform asks for a pause.
type RetryAfter struct{ Wait time.Duration }

func (e *RetryAfter) Error() string { return "the platform asks to wait " + e.Wait.String() }
