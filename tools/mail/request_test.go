package mail

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAReplysWordsNeedNoAnnouncement(t *testing.T) {
	for message, body := range map[string]string{
		"回她 周五见":                                  "周五见",
		"报价那封邮件答复下我们再考虑":                          "我们再考虑",
		"给老周回个邮件 货已发出":                            "货已发出",
		"answer the bank's email yes that was me": "yes that was me",
		"reply to kim, sounds good":               "sounds good",
		"reply to kim, politely decline":          "",
		"回复他的邮件":                                  "",
		"这封回一下":                                   "",
	} {
		assert.Equal(t, body, readRequest(message).body, message)
	}
}
