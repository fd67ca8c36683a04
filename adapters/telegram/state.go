package telegram

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"syscall"

	"github.com/nod/nod/internal/disk"
)

// saved is what the adapter must know after a restart.
type saved struct {
	// Upgraded leads from a group's first id to the one that it has as a supergroup.
	// The bot goes on knowing it by the first, under which its records lie.
	Upgraded map[int64]int64 `json:"upgraded,omitempty"`
	// Webhook is the address that Nod last gave Telegram.
	Webhook string `json:"webhook,omitempty"`
	// Parts are the updates of albums that have come to the webhook, and may not be whole yet.
	Parts []json.RawMessage `json:"parts,omitempty"`
}

// state keeps a saved in a file, or only in memory if it has no path.
type state struct {
	path  string
	share func(use func() error) error
	mu    sync.Mutex
	now   saved
}

func (s *state) load() error {
	data, err := os.ReadFile(s.path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now = saved{}
	return json.Unmarshal(data, &s.now)
}

func (s *state) shared(use func() error) error {
	if s.share == nil {
		return use()
	}
	return s.share(use)
}

func (s *state) get() saved {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// change is durable if it returns nil, and changes nothing otherwise.
func (s *state) change(edit func(*saved)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := saved{Upgraded: map[int64]int64{}, Webhook: s.now.Webhook, Parts: slices.Clone(s.now.Parts)}
	maps.Copy(next.Upgraded, s.now.Upgraded)
	edit(&next)
	if s.path != "" {
		if err := s.shared(func() error { return s.write(next) }); err != nil {
			return err
		}
	}
	s.now = next
	return nil
}

func (s *state) write(next saved) error {
	return disk.Replace(s.path, 0o600, func(w io.Writer) error { return json.NewEncoder(w).Encode(next) })
}

// firstID returns the id by which the bot knows a chat.
func (s *state) firstID(chat int64) int64 {
	for first, current := range s.get().Upgraded {
		if current == chat {
			return first
		}
	}
	return chat
}
