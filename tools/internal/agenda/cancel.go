package agenda

import (
	"encoding/json"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
)

var cancelling = lazy.Compile(`(?i)^\s*(?:(?:please |pls )?(?:cancel|call off) \S|(?:请|帮我)?取消.)|` +
	`\b(?:drop|bin|scrap|ditch|delete|remove|cancel|kill|don['’]?t need) (?:that|the(?: \w+){1,3}) (?:one|reminder|alarm)\b[^?]*$|(?:提醒|闹钟)[也就都]?(?:取消|删|关)[掉了吧]+$`)

// ExtractCancel reads a message that opens by cancelling something, or says outright which one to drop. Its wording cannot tell
// a reminder from an event, and need not: either tool hands over to the other.
func ExtractCancel(message string) json.RawMessage {
	if !cancelling.MatchString(message) {
		return nil
	}
	return tools.JSON(map[string]string{"which": message})
}
