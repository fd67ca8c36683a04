package login

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store/bolt"
)

func TestLinksAndSessionsEnd(t *testing.T) {
	clk, ctx := &clock.Clock{}, t.Context()
	s, err := bolt.Open(filepath.Join(t.TempDir(), "nod.db"), clk)
	require.NoError(t, err)
	defer s.Close()
	book := Book{s, clk.Now}
	openAfter := func(wait time.Duration) string {
		link, err := book.Link(ctx, "")
		require.NoError(t, err)
		clk.Advance(wait)
		secret := strings.TrimPrefix(link, "/login#")
		admitted, _ := book.Admits(ctx, secret)
		assert.False(t, admitted, "a link is no session")
		session, err := book.Open(ctx, secret)
		require.NoError(t, err)
		return session
	}
	admits := func(session string) bool {
		ok, err := book.Admits(ctx, session)
		require.NoError(t, err)
		return ok
	}
	assert.Empty(t, openAfter(LinkLasts))
	first := openAfter(0)
	assert.True(t, admits(first))
	clk.Advance(SessionLasts)
	assert.False(t, admits(first))
	second := openAfter(0)
	require.NoError(t, book.CloseAll(ctx))
	assert.False(t, admits(second))
	assert.False(t, admits(""))
}

func TestTheBaseIsWhatABrowserCanOpen(t *testing.T) {
	assert.Equal(t, "http://127.0.0.1:8470", Base("[::]:8470", ""))
	assert.Equal(t, "http://[::1]:80", Base("[::1]:80", ""))
	assert.Equal(t, "https://nod.example.com", Base("127.0.0.1:8470", "https://nod.example.com/"))
}
