package calendar_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/testserver"
	"github.com/nod/nod/tools"
)

func using(t *testing.T, url, user, password string) *stagetest.Rig {
	t.Helper()
	return stagetest.New(t, stagetest.With(func(o *app.Options) {
		o.Settings.Calendar.URL, o.Settings.Calendar.User, o.Settings.Calendar.Password = url, user, password
	}))
}

func call(r *stagetest.Rig, tool string, pairs ...string) stagetest.Reply {
	args := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		args[pairs[i]] = pairs[i+1]
	}
	return r.Say(fmt.Sprintf("/tool %s %s", tool, tools.JSON(args)))
}

func shown(r *stagetest.Rig, when string) string {
	return call(r, "check_calendar", "when", when).Text()
}

func ics(events ...string) string {
	text := "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:test\n"
	// Radicale refuses a zone that is not defined.
	for name, offset := range map[string]string{"Asia/Shanghai": "+0800", "W. Europe Standard Time": "+0100"} {
		if strings.Contains(events[0], name) {
			text += fmt.Sprintf("BEGIN:VTIMEZONE\nTZID:%s\nBEGIN:STANDARD\nDTSTART:19700101T000000\n"+
				"TZOFFSETFROM:%s\nTZOFFSETTO:%[2]s\nEND:STANDARD\nEND:VTIMEZONE\n", name, offset)
		}
	}
	for _, e := range events {
		text += "BEGIN:VEVENT\nDTSTAMP:20270101T000000Z\n" + strings.ReplaceAll(e, "|", "\n") + "\nEND:VEVENT\n"
	}
	return strings.ReplaceAll(text+"END:VCALENDAR\n", "\n", "\r\n")
}

func TestCalDAV(t *testing.T) {
	dav := testserver.Radicale(t)
	dav.Put(t, "sync.ics", ics(
		"UID:s|SUMMARY:Sync|DTSTART;TZID=Asia/Shanghai:20270108T140000|DURATION:PT1H|RRULE:FREQ=WEEKLY|EXDATE;TZID=Asia/Shanghai:20270319T140000",
		"UID:s|SUMMARY:Sync|RECURRENCE-ID;TZID=Asia/Shanghai:20270312T140000|DTSTART;TZID=Asia/Shanghai:20270311T140000|DURATION:PT1H"))
	dav.Put(t, "yoga.ics", ics("UID:y|SUMMARY:Yoga|DTSTART;TZID=Asia/Shanghai:20270106T180000|DURATION:PT1H|RRULE:FREQ=WEEKLY;BYDAY=WE"))
	dav.Put(t, "outlook.ics", ics("UID:o|SUMMARY:Berlin|DTSTART;TZID=W. Europe Standard Time:20270312T140000|DURATION:PT1H"))

	t.Run("any of an account's addresses finds it", func(t *testing.T) {
		for _, url := range []string{dav.URL, dav.UserURL, dav.CalendarURL, strings.TrimSuffix(dav.CalendarURL, "/")} {
			assert.Contains(t, shown(using(t, url, dav.User, dav.Password), "friday"), "21:00–22:00 Berlin", url)
		}
	})
	t.Run("a failed read is never a free day", func(t *testing.T) {
		for cause, r := range map[string]*stagetest.Rig{
			"refused the login": using(t, dav.URL, dav.User, "wrong"), "no calendar": using(t, dav.UserURL+"typo/", dav.User, dav.Password),
		} {
			text := r.Say("am I free on Saturday").Text()
			assert.Contains(t, text, cause)
			assert.NotContains(t, text, "free")
		}
	})
	r := using(t, dav.URL, dav.User, dav.Password)
	t.Run("moved and excepted occurrences", func(t *testing.T) {
		for day, want := range map[int]string{11: "you're busy", 12: "you're free", 19: "you're free", 26: "you're busy"} {
			assert.Contains(t, r.Say(fmt.Sprintf("am I free on March %d at 2pm?", day)).Text(), want, day)
		}
	})
	t.Run("one occurrence is cancelled, and then the rest", func(t *testing.T) {
		card := call(r, "cancel_event", "which", "cancel yoga this week").Last()
		require.Contains(t, card.Text, "Wed 10 Mar only")
		assert.Contains(t, shown(r, "wednesday"), "Yoga")
		done := r.Tap(card, "Remove").Last()
		assert.NotContains(t, shown(r, "wednesday"), "Yoga")
		assert.Contains(t, shown(r, "march 17"), "Yoga")
		r.Tap(r.Tap(done, "Cancel all").Last(), "Remove")
		assert.NotContains(t, shown(r, "march 17"), "Yoga")
		assert.Contains(t, shown(r, "2027-03-03"), "Yoga")
	})
	t.Run("a repeat is made, moved and removed", func(t *testing.T) {
		r.Tap(call(r, "create_event", "title", "Chess; a, b", "when", "every tuesday 9am").Last(), "Add")
		r.Tap(call(r, "move_event", "which", "chess on march 16", "when", "11am").Last(), "Move")
		assert.Contains(t, shown(r, "march 16"), "11:00–12:00 Chess; a, b")
		question := call(r, "move_event", "which", "chess", "when", "wednesday 8am").Last()
		r.Tap(r.Tap(question, "The whole series").Last(), "Move")
		assert.Contains(t, shown(r, "march 24"), "08:00–09:00 Chess")
		assert.NotContains(t, shown(r, "march 23"), "Chess")
		assert.NotContains(t, shown(r, "march 17"), "Chess")
		r.Tap(call(r, "cancel_event", "which", "chess for good").Last(), "Remove")
		assert.NotContains(t, shown(r, "march 9 to march 31"), "Chess")
	})
}

func TestAFeedIsReadOnlyAndItsDoubtsAreShown(t *testing.T) {
	file := filepath.Join(t.TempDir(), "work.ics")
	require.NoError(t, os.WriteFile(file, []byte(ics("UID:a|SUMMARY:Dive|DTSTART;TZID=Atlantis:20270312T140000", "UID:b|DTSTART:soon")), 0o600))
	r := using(t, file, "", "")
	assert.Contains(t, shown(r, "friday"), "Atlantis")
	text := r.Say("am I free on Saturday").Text()
	assert.Contains(t, text, "can't be sure")
	assert.Contains(t, text, "1 event in the calendar could not be read")
	assert.Contains(t, call(r, "create_event", "title", "Tea", "when", "friday 4pm").Text(), "read-only")
}

func TestALongChineseTitleFitsItsCardAndIsExported(t *testing.T) {
	r, title := stagetest.New(t), strings.Repeat("季度产品评审", 5)
	card := call(r, "create_event", "title", title, "when", "周五下午两点", "with", "bo@example.org").Last()
	require.Contains(t, card.Text, title)
	for _, button := range card.Buttons {
		assert.LessOrEqual(t, len(button.ID), 64)
	}
	assert.NotContains(t, shown(r, "friday"), title)
	r.Tap(card, card.Buttons[0].Label)
	assert.Contains(t, shown(r, "friday"), "14:00–15:00 "+title)
	assert.Empty(t, r.SMTP.Messages())
	assert.Len(t, r.Say("export my calendar").Last().Files, 1)
}

func TestAnInvitationSharesTheEventsCard(t *testing.T) {
	r := stagetest.New(t)
	require.NoError(t, r.Book(t.Context(), "", stage.Event{Title: "Review", When: "friday 2:30pm"}))
	card := r.Say("book friday 2pm with bo@example.org and send him an invite").Last()
	assert.Contains(t, card.Text, "Clashes with Fri 12 Mar 14:30–15:30 Review")
	assert.Empty(t, r.SMTP.Messages())
	r.Tap(card, "Do both")
	require.Len(t, r.SMTP.Messages(), 1)
	assert.Contains(t, r.SMTP.Messages()[0].Calendar, "DTSTART:20270312T060000Z")
	assert.Equal(t, "REQUEST", r.SMTP.Messages()[0].Method)
}

func TestEventsAndRemindersHandOverToEachOther(t *testing.T) {
	r := stagetest.New(t)
	require.NoError(t, r.Book(t.Context(), "", stage.Event{Title: "Dentist", When: "friday 2pm"}))
	call(r, "set_reminder", "when", "thursday 7pm", "text", "gym")
	assert.Contains(t, call(r, "change_reminder", "which", "dentist", "when", "4pm").Text(), "→ Fri 12 Mar 16:00–17:00")
	assert.Contains(t, call(r, "cancel_reminder", "which", "dentist").Text(), "out of the calendar")
	call(r, "move_event", "which", "gym", "when", "8pm")
	assert.Equal(t, 20, r.Scheduled()[0].Next.In(stagetest.Start().Location()).Hour())
	call(r, "cancel_event", "which", "gym")
	assert.Empty(t, r.Scheduled())
	assert.Contains(t, call(r, "cancel_event", "which", "opera").Text(), "no such event")
}
