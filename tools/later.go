package tools

import "encoding/json"

type later struct {
	Words string `json:"plan_when_due"`
}

// Later returns the value of a Task whose steps depend on each other. It stays in words, and is planned when it is due.
func Later(words string) string { return string(JSON(later{words})) }

// IsLater returns the words in such a value, and reports false for any other.
func IsLater(value string) (string, bool) {
	var l later
	err := json.Unmarshal([]byte(value), &l)
	return l.Words, err == nil && l.Words != ""
}
