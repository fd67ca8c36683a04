package tools

import (
	"context"
	"encoding/json"
)

// Model answers a tool's small questions. It is given no tools, so outside text in a question can do nothing.
// Its cost counts towards the run. A tool that uses it needs a Timeout to match, and should do without it when it fails.
type Model interface {
	// Ask returns the answer. Prose is never empty or a tool call, but may be in the wrong language.
	Ask(context.Context, Question) (string, error)
	// Budget is how many tokens a question may have: what fits the window and is read in about so many seconds.
	Budget(ctx context.Context, seconds int) int
}

// Question is one prompt.
type Question struct {
	Instruction string
	// Examples are earlier questions and their answers.
	Examples [][2]string
	Text     string
	// Images are JPEG or PNG files that the Text is about. They need a vision model.
	Images [][]byte
	// Choices, if set, are the only answers. Otherwise Format, if set, is the JSON Schema of the answer.
	Choices   []string
	Format    json.RawMessage
	MaxTokens int
}
