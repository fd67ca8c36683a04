package locales

import "errors"

// Error is a failure that a person can read in their language: its cause and its cure.
type Error struct {
	Key   string
	Pairs []any
	// Err is for the log. It must hold no secret.
	Err error
}

// Fail returns an Error. The cause may be nil.
func Fail(cause error, key string, pairs ...any) *Error {
	return &Error{Key: key, Pairs: pairs, Err: cause}
}

func (e *Error) Error() string {
	text := English.T(e.Key, e.Pairs...)
	if e.Err != nil {
		return text + " (" + e.Err.Error() + ")"
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }

// Explain returns the text of the Error in err's chain, and reports whether there is one.
func (l Lang) Explain(err error) (string, bool) {
	if known, ok := errors.AsType[*Error](err); ok {
		return l.T(known.Key, known.Pairs...), true
	}
	return "", false
}
