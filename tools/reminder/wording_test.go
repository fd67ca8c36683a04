package reminder

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheTextIsFoundOnEitherSideOfTheAsking(t *testing.T) {
	for rest, want := range map[string]string{
		"hello, may I have a reminder to oil the hinge? thanks": "oil the hinge",
		"I keep forgetting the filter, nudge me about it":       "the filter",
		"remind me to remind Bo":                                "remind Bo",
		"remind me to buy jam, tea and rye":                     "buy jam, tea and rye",
		"弄个喂鱼的提醒":                                               "喂鱼",
		"我总忘记锁门，能不能提醒我一下，谢啦":                                    "锁门",
		"水开着呢 叫我一声关火":                                           "关火",
		"remind me please":                                      "",
	} {
		args, _ := pickText(rest)
		assert.Equal(t, want, args["text"], rest)
	}
}
