package permit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestWhatEachKindOfGrantCovers(t *testing.T) {
	given := Use{Person: "p", Owner: "p", Tool: "send", Recipients: []string{"A@x.org"}, Now: time.Unix(1e9, 0)}
	hour, always, task := ForAnHour(given), Always(given), Always(given)
	task.Task = "t"
	for name, c := range map[string]struct {
		change func(*Use)
		want   [3]bool
	}{
		"the same":              {func(*Use) {}, [3]bool{true, true, false}},
		"another person":        {func(u *Use) { u.Person, u.Task = "q", "t" }, [3]bool{}},
		"another place":         {func(u *Use) { u.Owner, u.Task = "team", "t" }, [3]bool{}},
		"another tool":          {func(u *Use) { u.Tool, u.Task = "post", "t" }, [3]bool{}},
		"an hour later":         {func(u *Use) { u.Now = u.Now.Add(time.Hour) }, [3]bool{false, true, false}},
		"a year later":          {func(u *Use) { u.Now, u.Task = u.Now.Add(Year), "t" }, [3]bool{}},
		"one more recipient":    {func(u *Use) { u.Recipients = []string{"a@x.org", "b@x.org"} }, [3]bool{true, false, false}},
		"outside text":          {func(u *Use) { u.Outside = true }, [3]bool{true, true, false}},
		"outside, somebody new": {func(u *Use) { u.Outside, u.Recipients = true, []string{"b@x.org"} }, [3]bool{}},
		"outside, no recipient": {func(u *Use) { u.Outside, u.Recipients = true, nil }, [3]bool{}},
		"its schedule":          {func(u *Use) { u.Unattended, u.Task = true, "t" }, [3]bool{false, true, true}},
		"another schedule":      {func(u *Use) { u.Unattended, u.Task = true, "u" }, [3]bool{false, true, false}},
	} {
		use := given
		c.change(&use)
		assert.Equal(t, c.want, [3]bool{hour.Covers(use), always.Covers(use), task.Covers(use)}, name)
	}
}
