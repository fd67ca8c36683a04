// Package stagetest holds whole conversations with a bot in tests: a stage with a scripted
// model, whose methods wait for the bot's answer and fail the test on any error.
package stagetest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // the clock is in a named zone

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/tools"
)

// patience bounds a wait that only a fault makes long.
const patience = time.Minute

// Start is where the clock starts: Monday 8 March 2027, 10:00 in Shanghai.
func Start() time.Time {
	zone, _ := time.LoadLocation("Asia/Shanghai")
	return time.Date(2027, time.March, 8, 10, 0, 0, 0, zone)
}

// Rig is a running bot. It ends with its test.
type Rig struct {
	*stage.Stage
	// Model answers a request that no script covers with an error.
	Model *fakeollama.Server
	t     testing.TB
}

// Option changes a rig before its bot starts.
type Option func(*Rig)

// OpenPlanner sends every message that is not a command to the scripted model.
func OpenPlanner(r *Rig) { r.Options.Settings.Model.Planner = "open" }

// ModelDown points the bot at a port that the stand-in has just released.
func ModelDown(r *Rig) { r.Model.Close() }

// Paced makes the chat one on which answers are streamed and fragments joined.
func Paced(r *Rig) { r.Options.Adapters = []bot.Adapter{stage.Paced{Chat: r.Chat}} }

// OnPostgres makes the bot a node of a database.
func OnPostgres(url string) Option {
	return func(r *Rig) { r.Options.Settings.Store.PostgresURL = url }
}

// Tools installs tools beside Nod's own.
func Tools(extra ...tools.Tool) Option {
	return func(r *Rig) { r.Options.Tools = append(r.Options.Tools, extra...) }
}

// With changes the settings, or anything else that a bot is made of.
func With(change func(*app.Options)) Option { return func(r *Rig) { change(&r.Options) } }

// New starts a bot with the guided planner and a router that goes by words alone.
func New(t testing.TB, options ...Option) *Rig {
	t.Helper()
	r := &Rig{Model: fakeollama.New(), t: t}
	t.Cleanup(r.Model.Close)
	settings, err := configs.Defaults()
	require.NoError(t, err)
	settings.Model.URL, settings.Model.Chat, settings.Model.Embed = r.Model.URL, fakeollama.ChatModel, "absent"
	// The router's weights are cached under a digest of its examples, so all tests can share them.
	settings.Model.Planner, settings.CacheDir = "guided", filepath.Join(os.TempDir(), "nod-test-cache")
	r.Stage, err = stage.New(settings, t.TempDir(), Start())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, r.Close()) })
	r.Options.Settings.Language = "en"
	for _, option := range options {
		option(r)
	}
	require.NoError(t, r.Start(context.Background()))
	return r
}

// Reply is what the bot did about an input, or while time passed.
type Reply struct {
	bot.Receipt
	// Posts are the messages and edits that it sent, in any chat.
	Posts []stage.Post
	// Report is how the Receipt's run stands.
	Report agent.Report
}

// Text returns the text of all the posts.
func (r Reply) Text() string {
	texts := make([]string, len(r.Posts))
	for i, post := range r.Posts {
		texts[i] = post.Text
	}
	return strings.Join(texts, "\n\n")
}

// Last returns the last post, or an empty one.
func (r Reply) Last() stage.Post {
	if len(r.Posts) == 0 {
		return stage.Post{}
	}
	return r.Posts[len(r.Posts)-1]
}

// Say is Tell for a private message from the owner.
func (r *Rig) Say(text string) Reply {
	r.t.Helper()
	return r.Tell(stage.Direct(stage.Owner, text))
}

// Tell passes an input to the bot, and waits until the bot has nothing left to do.
func (r *Rig) Tell(in bot.Incoming) Reply {
	r.t.Helper()
	return r.During(func(ctx context.Context) (bot.Receipt, error) { return r.Send(ctx, in) })
}

// Post passes an input to the bot, and does not wait.
func (r *Rig) Post(in bot.Incoming) bot.Receipt {
	r.t.Helper()
	receipt, err := r.Send(r.t.Context(), in)
	require.NoError(r.t, err)
	return receipt
}

// Tap has the owner tap the button of a post whose label starts so.
func (r *Rig) Tap(post stage.Post, label string) Reply {
	r.t.Helper()
	return r.Tell(r.TapOf(stage.Owner, post, label))
}

// TapOf returns a person's tap, for Tell or Post.
func (r *Rig) TapOf(person string, post stage.Post, label string) bot.Incoming {
	r.t.Helper()
	in, ok := post.Tap(person, label)
	require.True(r.t, ok, "no button %q among %q on %q", label, post.Labels(), post.Text)
	return in
}

// Wait lets time pass on the bot's clock. With zero it only waits for the bot to finish.
func (r *Rig) Wait(d time.Duration) Reply {
	r.t.Helper()
	return r.During(func(ctx context.Context) (bot.Receipt, error) { return bot.Receipt{}, r.Pass(ctx, d) })
}

// Restart stops the bot, lets time pass without it, and starts it again.
func (r *Rig) Restart(down time.Duration) Reply {
	r.t.Helper()
	return r.During(func(context.Context) (bot.Receipt, error) {
		require.NoError(r.t, r.Stop())
		r.Clock.Advance(down)
		return bot.Receipt{}, r.Start(context.Background())
	})
}

// During does something, waits until the bot has nothing left to do, and returns what it did meanwhile.
func (r *Rig) During(do func(context.Context) (bot.Receipt, error)) (reply Reply) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	seen := len(r.Chat.Log())
	var err error
	reply.Receipt, err = do(ctx)
	require.NoError(r.t, err)
	require.NoError(r.t, r.Settle(ctx))
	reply.Posts = r.Chat.Log()[seen:]
	if reply.Run != "" {
		reply.Report, err = r.App.Bot.Report(ctx, reply.Run)
		require.NoError(r.t, err)
	}
	return reply
}

// Until waits for something to become true while the bot is still at work.
func (r *Rig) Until(what string, is func() bool) {
	r.t.Helper()
	require.Eventually(r.t, is, patience, 2*time.Millisecond, what)
}

// UntilSaid waits for a post that holds a text, and returns it.
func (r *Rig) UntilSaid(text string) stage.Post {
	r.t.Helper()
	holds := func(post stage.Post) bool { return strings.Contains(post.Text, text) }
	r.Until("the bot says "+text, func() bool { return slices.ContainsFunc(r.Chat.Log(), holds) })
	log := r.Chat.Log()
	return log[slices.IndexFunc(log, holds)]
}

// Now returns a post as it stands after any edits.
func (r *Rig) Now(post stage.Post) stage.Post {
	for _, later := range r.Chat.Log() {
		if later.ID == post.ID {
			post = later
		}
	}
	return post
}

// Scheduled returns everybody's reminders and other schedules, soonest first.
func (r *Rig) Scheduled() []schedule.Entry {
	r.t.Helper()
	entries, err := r.Schedules(r.t.Context())
	require.NoError(r.t, err)
	return entries
}

// Stored returns the records under a prefix.
func Stored[T any](r *Rig, prefix string) []T {
	r.t.Helper()
	records, err := stage.Records[T](r.t.Context(), r.Stage, prefix)
	require.NoError(r.t, err)
	return records
}

// Calls is a model's answer that calls tools: a name, its arguments as JSON, and so on.
func Calls(pairs ...string) fakeollama.Answer {
	var answer fakeollama.Answer
	for pair := range slices.Chunk(pairs, 2) {
		answer.Calls = append(answer.Calls, fakeollama.Call{Name: pair[0], Args: pair[1]})
	}
	return answer
}

// Says is a model's answer in words.
func Says(text string) fakeollama.Answer { return fakeollama.Answer{Content: text} }
