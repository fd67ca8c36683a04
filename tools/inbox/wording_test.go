package inbox

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/tools"
)

func TestOnlySendersAndTopicsAreSearchedFor(t *testing.T) {
	for message, want := range map[string]listArgs{
		"anything juicy in my inbox":                {},
		"have I got mail":                           {},
		"did anyone email me":                       {},
		"did the dentist email me":                  {From: "dentist"},
		"mail from kim@example.org about the lease": {From: "kim@example.org", Words: "lease"},
		"unread mail from yesterday":                {When: "yesterday", Show: showUnread},
		"emails in the last 3 days":                 {When: "last 3 days"},
		"find the parking email":                    {Words: "parking"},
		"有没有重要的邮件":                                  {Show: showImportant},
		"看看我的邮件":                                    {},
		"有没有王老师发来的邮件":                               {From: "王老师"},
		"找一下关于报销的邮件":                                {Words: "报销"},
		"今天的邮件":                                     {When: "今天"},
	} {
		assert.JSONEq(t, string(tools.JSON(want)), string(extractList(message)), message)
	}
}
