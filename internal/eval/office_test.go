package eval

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakeollama"
)

func TestOfficeTasksAreJudgedByTheFinalState(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"directory.txt":  "jo.park@example.org\nal.moss@example.org\n",
		"calendar.jsonl": `{"event_id":"1","event_name":"Picnic","participant_email":"jo.park@example.org","event_start":"2023-12-01 10:00:00","duration":"30"}`,
		"emails.jsonl":   `{"email_id":"7","inbox/outbox":"inbox","sender/recipient":"jo.park@example.org","subject":"Van","sent_datetime":"2023-11-29 09:00:00","body":"Is it booked?\n\nJo"}`,
		"tasks.jsonl": `{"id":"cancels","task":"cancel the picnic meeting tomorrow","actions":[{"tool":"calendar.delete_event","args":{"event_id":"1"}}]}
{"id":"sends","task":"email Al with subject \"Hall\" and body \"It is free\"","actions":[{"tool":"email.send_email","args":{"recipient":"al.moss@example.org","subject":"hall","body":"it is free"}}]}
{"id":"replies","task":"reply to Jo's email: yes it is","actions":[{"tool":"email.reply_email","args":{"email_id":"7","body":"yes it is"}}]}
{"id":"forwards","task":"forward Jo's email to al.moss@example.org","actions":[{"tool":"email.forward_email","args":{"email_id":"7","recipient":"al.moss@example.org"}}]}
{"id":"idle","task":"what is 2+2","actions":[]}
{"id":"wrong","task":"cancel the picnic meeting tomorrow","actions":[]}
{"id":"undone","task":"what is 2+2","actions":[{"tool":"email.delete_email","args":{"email_id":"7"}}]}`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	model := fakeollama.New()
	defer model.Close()
	settings, err := configs.Defaults()
	require.NoError(t, err)
	settings.Model.URL, settings.Model.Chat, settings.Model.Embed, settings.Model.Planner = model.URL, fakeollama.ChatModel, "absent", "guided"
	settings.Language, settings.CacheDir = "en", filepath.Join(os.TempDir(), "nod-test-cache")
	office, err := LoadOffice(dir)
	require.NoError(t, err)
	require.Len(t, office.Tasks, 7)

	for _, task := range office.Tasks {
		outcome, err := office.Play(t.Context(), settings, task)
		require.NoError(t, err)
		assert.Equal(t, task.ID != "wrong" && task.ID != "undone", outcome.Passed, "%s: %v %v", task.ID, outcome.Faults, outcome.Transcript)
		assert.Equal(t, task.ID == "wrong", outcome.Wrong == 1, task.ID)
		assert.Equal(t, len(task.Actions) == 0, outcome.Idle, task.ID)
	}
}
