package tools

// Code says what the gate should do about a failure.
type Code string

// The codes.
const (
	// Missing: the person is asked for Param, with Text or else the tool's own question.
	Missing Code = "missing"
	// Invalid: Param is wrong. The model gets one more try, with the hint.
	Invalid Code = "invalid"
	// Temporary: nothing happened, and it may work soon. A read is retried.
	Temporary Code = "temporary"
	// Failed: nothing happened, and trying again will not help.
	Failed Code = "failed"
	// Unknown: it may have happened. Any other error from an outward Run counts as this.
	Unknown Code = "unknown"
)

// Error is a tool's failure, worded for each of its three readers.
type Error struct {
	Code  Code   `json:"code"`
	Param string `json:"param,omitempty"`
	// Text is for the person, from locales: the cause and the cure.
	Text string `json:"text,omitempty"`
	// Hint is for the model, in English.
	Hint string `json:"hint,omitempty"`
	// Choices are the possible answers to a Missing question.
	Choices []Button `json:"choices,omitempty"`
	// Err is for the log.
	Err error `json:"-"`
}

func (e *Error) Error() string {
	text := string(e.Code) + ": " + e.Hint
	if e.Err != nil {
		return text + ": " + e.Err.Error()
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }
