package sandbox

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// exitUnfit is the status of a child that could not take its job or confine itself.
const exitUnfit = 3

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

func init() {
	if len(os.Args) == 1 && os.Args[0] == childName {
		os.Exit(serve())
	}
}

func serve() int {
	var job Job
	if gob.NewDecoder(os.Stdin).Decode(&job) != nil {
		return exitUnfit
	}
	deadline, check := time.After(job.Time), time.Tick(10*time.Millisecond)
	if confine() != nil {
		return exitUnfit
	}
	debug.SetMemoryLimit(MaxMemoryMB << 20 * 3 / 4)
	debug.SetMaxStack(64 << 20)
	done := make(chan Outcome, 1)
	go func() { done <- execute(job) }()
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for {
		var outcome Outcome
		select {
		case outcome = <-done:
		case <-deadline:
			outcome.Exceeded = Time
		case <-check:
			if metrics.Read(heap); heap[0].Value.Uint64() <= MaxMemoryMB<<20 {
				continue
			}
			outcome.Exceeded = Memory
		}
		if gob.NewEncoder(os.Stdout).Encode(outcome) != nil {
			return exitUnfit
		}
		return 0
	}
}

// session is one run of code.
type session struct {
	Job
	Outcome
	printed strings.Builder
}

func execute(job Job) Outcome {
	s := &session{Job: job}
	err := s.run(&starlark.Thread{Print: s.print})
	if s.Printed = s.printed.String(); err == nil || s.Exceeded != "" {
		return s.Outcome
	}
	s.Fault = strings.TrimPrefix(err.Error(), ":")
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range failure.CallStack {
			if frame.Pos.Line > 0 {
				s.Fault = fmt.Sprintf("%d:%d: %s", frame.Pos.Line, frame.Pos.Col, failure.Msg)
			}
		}
	}
	s.Fault = strings.ToValidUTF8(s.Fault[:min(len(s.Fault), 300)], "")
	return s.Outcome
}

func (s *session) run(thread *starlark.Thread) error {
	file, err := dialect.Parse("", s.Code, 0)
	if err != nil {
		return err
	}
	var last syntax.Expr
	if n := len(file.Stmts) - 1; n >= 0 {
		if statement, ok := file.Stmts[n].(*syntax.ExprStmt); ok {
			last, file.Stmts = statement.X, file.Stmts[:n]
		}
	}
	globals := s.library()
	if err := starlark.ExecREPLChunk(file, thread, globals); err != nil || last == nil {
		return err
	}
	value, err := starlark.EvalExprOptions(dialect, thread, last, globals)
	if text, isText := value.(starlark.String); isText {
		s.print(thread, string(text))
	} else if err == nil && value != starlark.None {
		s.print(thread, value.String())
	}
	return err
}

func (s *session) print(thread *starlark.Thread, text string) {
	if s.printed.Len()+len(text) >= MaxOutputKB<<10 {
		s.Exceeded = Output
		thread.Cancel("too much output")
		return
	}
	s.printed.WriteString(text + "\n")
}

// IsCode reports whether a text is valid code, rather than words. It runs nothing.
func IsCode(text string) bool {
	if len(text) > MaxCodeKB<<10 {
		return false
	}
	_, _, err := starlark.SourceProgramOptions(dialect, "", text, (&session{}).library().Has)
	return err == nil
}
