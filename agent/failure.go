package agent

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/nod/nod/tools"
)

// failure logs a tool's error and words it. One that the tool did not word itself gets the given code.
func (j *journal) failure(st *step, err error, otherwise tools.Code) *tools.Error {
	if err == nil {
		return nil
	}
	failure := tools.Error{Code: otherwise, Hint: "the tool failed"}
	if known, ok := errors.AsType[*tools.Error](err); ok {
		failure = *known
	}
	if failure.Code != tools.Missing && failure.Code != tools.Invalid {
		slog.Warn("a tool failed", "run", j.ID, "tool", st.Tool, "error", err)
	}
	if failure.Text == "" {
		failure.Text = j.wording(st, failure, err)
	}
	return &failure
}

func (j *journal) wording(st *step, failure tools.Error, cause error) string {
	if text, ok := j.Lang.Explain(cause); ok {
		return text
	}
	switch {
	case failure.Code == tools.Missing:
		if text, ok := j.Lang.Lookup(st.Tool + ".ask." + failure.Param); ok {
			return text
		}
		return j.Lang.T("gate.ask", "Param", failure.Param)
	case failure.Code == tools.Unknown:
		return j.Lang.T("gate.unknown")
	case errors.Is(cause, errResting):
		return j.Lang.T("gate.resting", "Tool", j.label(st))
	case errors.Is(cause, context.DeadlineExceeded):
		return j.Lang.T("gate.timeout", "Tool", j.label(st))
	}
	return j.Lang.T("gate.failed", "Tool", j.label(st))
}

func (s *state) label(st *step) string {
	key := st.Tool + ".label"
	if st.Role != "" {
		key = "role." + st.Role
	}
	if label, ok := s.Lang.Lookup(cmp.Or(st.Label, key)); ok {
		return label
	}
	return cmp.Or(st.Label, st.Tool, st.Role)
}
