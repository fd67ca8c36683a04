package calendar

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABookingIsReadFromItsWording(t *testing.T) {
	for message, want := range map[string]createArgs{
		"book 2pm w alice and mail her":                     {With: "alice", Invite: yes},
		"book lunch with Bo friday 1pm but don't email him": {Title: "Lunch with Bo", With: "Bo"},
		"schedule a 30 min call with Kim tomorrow at 2":     {Title: "Call with Kim", With: "Kim", Length: "30m0s"},
		"add book club to my calendar on friday at 7pm":     {Title: "Book club"},
		"invite Bo and Kim to a demo on monday at 3pm":      {Title: "Demo", With: "Bo and Kim", Invite: yes},
		"帮我安排明天下午三点的产品评审":                                   {Title: "产品评审"},
		"周五两点和王总开会，发邮件通知他":                                  {Title: "和王总开会", With: "王总", Invite: yes},
		"周五两点和王总开会，不用通知他":                                   {Title: "和王总开会", With: "王总"},
		"约小李明天三点喝咖啡":                                        {Title: "和小李喝咖啡", With: "小李"},
	} {
		var got createArgs
		require.NoError(t, json.Unmarshal(extractEvent(message), &got), message)
		assert.NotEmpty(t, got.When, message)
		got.When = ""
		assert.Equal(t, want, got, message)
	}
}

func TestAMoveNeedsNoWordBeforeItsTime(t *testing.T) {
	assert.JSONEq(t, `{"when":"周五中午","which":"周四的饭局"}`, string(extractMove("周四的饭局改周五中午")))
	assert.Nil(t, extractMove("帮我改周五的会"))
}
