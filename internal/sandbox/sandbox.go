// Package sandbox runs Starlark in a child process that has no environment, no network and no files.
//
// The child is the running program, started again under a hidden name. So any program that imports
// this package, a test included, can serve as its own child.
package sandbox

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/nod/nod/internal/table"
)

// The limits of one run.
const (
	MaxTime     = 10 * time.Second
	MaxMemoryMB = 512
	MaxOutputKB = 64
	MaxCodeKB   = 64
	maxCharts   = 3
)

// childName is the child's argument zero.
const childName = "nod-sandbox"

// Limit is one of the limits.
type Limit string

// The limits that a run can exceed.
const (
	Time   Limit = "time"
	Memory Limit = "memory"
	Output Limit = "output"
	Size   Limit = "size"
)

// Job is code with its tables.
type Job struct {
	Code   string
	Tables []*table.Table
	// Time, if set, is a shorter limit than MaxTime.
	Time time.Duration
}

// Plot is a chart that the code asked for.
type Plot struct {
	// Kind is "bar" or "line", with Labels, or "scatter", with X.
	Kind, Title string
	Labels      []string
	X, Y        []float64
}

// Outcome is what came of a job.
type Outcome struct {
	// Printed ends with the value of the code's last line, if that is an expression.
	Printed string
	Plots   []Plot
	// Fault is the code's error, with its line.
	Fault    string
	Exceeded Limit
}

// slots bounds the children, and so their memory, however many people ask at once.
var slots = make(chan struct{}, 2)

// Run runs a job. An error means that it could not be started, or that ctx ended.
func Run(ctx context.Context, job Job) (Outcome, error) {
	if len(job.Code) > MaxCodeKB<<10 {
		return Outcome{Exceeded: Size}, nil
	}
	if job.Time <= 0 || job.Time > MaxTime {
		job.Time = MaxTime
	}
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return Outcome{}, ctx.Err()
	}
	var in, out bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(job); err != nil {
		return Outcome{}, fmt.Errorf("encode the job: %w", err)
	}
	program, err := self()
	if err != nil {
		return Outcome{}, fmt.Errorf("find the program: %w", err)
	}
	// The child keeps its own time. This deadline is for one that is stuck.
	limited, cancel := context.WithTimeout(ctx, job.Time+10*time.Second)
	defer cancel()
	child := exec.CommandContext(limited, program)
	child.Args, child.Env, child.Dir = []string{childName}, []string{}, string(os.PathSeparator)
	child.Stdin, child.Stdout = &in, &out
	err = child.Run()
	_, died := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case limited.Err() != nil:
		return Outcome{Exceeded: Time}, nil
	case died && child.ProcessState.ExitCode() != exitUnfit: // the runtime gives up when it is refused memory
		return Outcome{Exceeded: Memory}, nil
	case err != nil:
		return Outcome{}, fmt.Errorf("run the child: %w", err)
	}
	var outcome Outcome
	if err := gob.NewDecoder(&out).Decode(&outcome); err != nil {
		return Outcome{}, fmt.Errorf("read the child's answer: %w", err)
	}
	return outcome, nil
}
