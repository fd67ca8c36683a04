package faketelegram

import (
	"slices"
	"time"
)

// flood holds the times of the latest minute's messages, edits and drafts.
type flood struct {
	second  time.Duration
	all     []time.Time
	byChat  map[int64][]time.Time
	refused int
}

// EnforceRates answers 429 beyond 30 messages a second, 20 a minute in a group, or one a second
// in a chat after a burst of four. Edits and drafts count too. A second lasts as long as given.
func (s *Server) EnforceRates(second time.Duration) {
	s.change(func() { s.flood = flood{second: second, byChat: map[int64][]time.Time{}} })
}

// Throttled counts the requests that EnforceRates has refused.
func (s *Server) Throttled() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.flood.refused
}

func (f *flood) admit(call Call) *Fault {
	if f.second == 0 || !slices.Contains([]string{"sendMessage", "editMessageText", "sendMessageDraft", "sendDocument", "sendPhoto"}, call.Method) {
		return nil
	}
	now, chat := time.Now(), call.number("chat_id")
	within := func(times []time.Time, seconds time.Duration) []time.Time {
		old, _ := slices.BinarySearchFunc(times, now.Add(-seconds*f.second), time.Time.Compare)
		return times[old:]
	}
	all, own := within(f.all, 1), within(f.byChat[chat], 60)
	if len(all) >= 30 || chat < 0 && len(own) >= 20 || len(within(own, 1)) >= 4+1 || len(within(own, 10)) >= 4+10 {
		f.refused++
		return new(TooManyRequests(1))
	}
	all, own = append(all, now), append(own, now)
	f.all, f.byChat[chat] = all, own
	return nil
}
