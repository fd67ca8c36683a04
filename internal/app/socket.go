package app

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"time"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/store/remote"
	"github.com/nod/nod/locales"
)

const (
	socketFolder = "run"
	// The terminal is one conversation, whose jobs go to one process at a time. So there
	// is one chat, and single messages take turns: none then leaves with another's run half done.
	chatName = "chat"
	turnName = "turn"
)

func socketPath(s configs.Settings) string { return filepath.Join(s.DataDir, socketFolder, "nod.sock") }

// Running reports whether a Nod that stays up holds the installation's file. Nobody holds a shared store.
func Running(s configs.Settings) bool {
	if isShared(s) {
		return false
	}
	client, err := remote.Dial(socketPath(s), nil)
	if err != nil {
		return errors.Is(err, remote.ErrVersion)
	}
	_ = client.Close()
	return true
}

// AlreadyRunning is the refusal of a second Nod that would stay up.
func AlreadyRunning(s configs.Settings) error {
	return locales.Fail(store.ErrLocked, "store.running", "Path", s.DataDir)
}

// wireSocket has the process that stays up lend its store, and watch over it.
func (a *App) wireSocket(o Options, _ *bot.Options) error {
	held, ok := a.Store.(*installed)
	if !o.Resident || !ok {
		return nil
	}
	if held.lender != nil {
		return AlreadyRunning(a.settings)
	}
	held.alarms = make(chan *locales.Error, 1)
	a.services = append(a.services, func(ctx context.Context) error { return a.soundAlarms(ctx, held.alarms) })
	if held.shared != nil {
		a.services = append(a.services, mirrorOf(a.settings, held).KeepFresh)
		return nil
	}
	server := &remote.Server{
		Store: held.file, WritePause: 3 * time.Second, ReadPause: 10 * time.Minute,
		Calls: map[string]func(context.Context) ([]byte, error){
			eraseCall:  answering(func(ctx context.Context) (agent.Erased, error) { return held.erase(ctx, o.Clock) }),
			inviteCall: answering(a.Invite),
		},
	}
	if bolt.ReadsHoldUpWrites {
		server.ReadPause = server.WritePause
	}
	if slices.ContainsFunc(a.adapters, func(adapter bot.Adapter) bool { return adapter.Platform() == terminal.Platform }) {
		server.Held = []string{chatName}
	}
	a.services = append(a.services, func(ctx context.Context) error {
		if err := server.Serve(ctx, socketPath(a.settings)); err != nil { // the chats matter more
			slog.Warn(a.settings.Language.T("store.no_socket", "Cause", err.Error()))
		}
		return nil
	})
	return nil
}

// TakeTurn waits until no other command has a message under way. Call release once the bot has stopped.
func (a *App) TakeTurn(ctx context.Context) (release func(), err error) {
	held, ok := a.Store.(*installed)
	if !ok || held.file != nil {
		return func() {}, nil
	}
	slow := time.AfterFunc(2*time.Second, func() { slog.Warn(a.settings.Language.T("store.waiting", "Path", a.settings.DataDir)) })
	defer slow.Stop()
	release, err = held.Store.(store.Holder).Hold(ctx, turnName)
	return release, held.word(err)
}

// OpenChat makes this process the one chat, until release is called.
func (a *App) OpenChat(ctx context.Context) (release func(), err error) {
	held, ok := a.Store.(*installed)
	if !ok || held.file != nil {
		return func() {}, nil
	}
	if release, err = held.Store.(store.Holder).TryHold(ctx, chatName); errors.Is(err, store.ErrHeld) {
		return nil, locales.Fail(err, "store.chat_open")
	}
	return release, held.word(err)
}
