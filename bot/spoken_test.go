package bot

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUndoInLooseWords(t *testing.T) {
	for _, text := range []string{
		"undo", "ugh undo that", "take that back", "Oops, can you revert the last change?", "no wait, roll it back pls", "undo what you just did",
		"撤销", "刚才那个撤了吧", "搞错了，帮我撤回一下", "把上一步还原", "能撤回吗", "撤销刚才的",
	} {
		assert.True(t, takesBack(text), text)
	}
	for _, text := range []string{
		"how do I undo a git commit", "how do I undo that", "don't undo that", "did you undo it?", "take the books back", "that one", "",
		"remind me to undo it", "微信怎么撤回消息", "别撤销", "撤回了吗", "撤销所有授权", "算了",
	} {
		assert.False(t, takesBack(text), text)
	}
}
