package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// auditor is the person at the terminal.
	auditor = "owner"
	// How much of a text and of some arguments the readable form shows, in characters.
	auditText = 160
	auditArgs = 400
)

// auditLine is a run as the audit log has it.
type auditLine struct {
	Run          string        `json:"run"`
	At           time.Time     `json:"at"`
	Person       string        `json:"person"`
	Name         string        `json:"name,omitempty"`
	Conversation string        `json:"conversation"`
	Private      bool          `json:"private"`
	Scheduled    bool          `json:"scheduled"`
	Variant      string        `json:"variant,omitempty"`
	Asked        string        `json:"asked,omitempty"`
	Status       record.Status `json:"status"`
	Halt         string        `json:"halt,omitempty"`
	Reply        string        `json:"reply,omitempty"`
	// Withheld says why content is missing: "private" or "forgotten".
	Withheld string      `json:"withheld,omitempty"`
	Seconds  float64     `json:"seconds"`
	Steps    []auditStep `json:"steps"`
}

type auditStep struct {
	Tool string `json:"tool"`
	// Role is set for a sub-agent's step.
	Role       string          `json:"role,omitempty"`
	Effect     string          `json:"effect,omitempty"`
	Args       json.RawMessage `json:"args,omitempty"`
	Status     record.Status   `json:"status"`
	At         time.Time       `json:"at,omitzero"`
	ApprovedBy string          `json:"approved_by,omitempty"`
	Grant      string          `json:"grant,omitempty"`
	Reason     string          `json:"reason,omitempty"`
	Outcome    string          `json:"outcome,omitempty"`
	Error      string          `json:"error,omitempty"`
}

// lineOf leaves out the words and results of other people's private runs, but never what ran with which arguments.
func (a *audit) lineOf(run record.Run) auditLine {
	line := auditLine{
		Run: run.ID, At: run.At.In(a.settings.Zone()), Person: run.Person, Name: run.Name, Conversation: run.Conversation, Private: run.Private,
		Scheduled: !run.Due.IsZero(), Variant: run.Variant, Status: run.Status, Halt: run.Halt, Seconds: run.Took.Round(time.Millisecond).Seconds(),
	}
	if run.Forgotten {
		line.Withheld = "forgotten"
	} else if run.Private && run.Person != auditor && !a.private {
		line.Withheld = "private"
	}
	if line.Steps = a.stepsOf([]auditStep{}, run, "", line.Withheld == ""); line.Withheld == "" {
		line.Asked, line.Reply = a.blank(cmp.Or(run.Text, run.Task)), a.blank(run.Reply)
	}
	return line
}

func (a *audit) stepsOf(steps []auditStep, run record.Run, role string, results bool) []auditStep {
	effects := map[tools.Effect]string{tools.Read: "read", tools.Local: "local", tools.Outward: "outward"}
	for _, st := range run.Steps {
		for _, try := range st.Runs {
			steps = a.stepsOf(steps, try, st.Planned.Role, results)
		}
		if st.Planned.Tool == "" {
			continue
		}
		step := auditStep{
			Tool: st.Planned.Tool, Role: role, Args: a.blankJSON(st.Args), Status: st.Status, At: st.Updated.In(a.settings.Zone()),
			ApprovedBy: st.ApprovedBy, Grant: st.Grant, Reason: st.Reason,
		}
		if st.Resolved != nil {
			step.Args, step.Effect = a.blankJSON(st.Resolved), effects[st.Effect]
		}
		if results {
			step.Outcome, step.Error = a.blank(st.Outcome), a.blank(st.Error)
		}
		steps = append(steps, step)
	}
	return steps
}

// blankJSON makes a string of a value that is no JSON without its secrets.
func (a *audit) blankJSON(value json.RawMessage) json.RawMessage {
	if len(value) == 0 {
		return nil
	}
	text := a.blank(string(value))
	if !json.Valid([]byte(text)) {
		return tools.JSON(text)
	}
	return json.RawMessage(text)
}

func (*audit) writeJSON(out *bufio.Writer, line auditLine) {
	fmt.Fprintln(out, printable(string(tools.JSON(line))))
}

func (a *audit) writeSpan(out *bufio.Writer, f record.Filter) {
	if !f.Since.IsZero() {
		fmt.Fprintln(out, a.lang.T("audit.since", "Time", a.moment(f.Since)))
	}
	if !f.Until.IsZero() {
		fmt.Fprintln(out, a.lang.T("audit.until", "Time", a.moment(f.Until)))
	}
	if !f.Since.IsZero() || !f.Until.IsZero() {
		fmt.Fprintln(out)
	}
}

func (a *audit) writeText(out *bufio.Writer, line auditLine) {
	put := func(indent string, parts ...string) {
		fmt.Fprintln(out, indent+printable(strings.Join(parts, " · ")))
	}
	brief := func(text string) string { return words.Clip(words.OneLine(text), auditText) }
	platform, _, _ := strings.Cut(line.Conversation, ":")
	head := []string{a.moment(line.At), a.who(line.Person, line.Name), platform, a.lang.T("audit.status." + string(line.Status))}
	if line.Scheduled {
		head = append(head, a.lang.T("audit.scheduled"))
	}
	put("", append(head, line.Run)...)
	if line.Withheld != "" {
		put("  ", a.lang.T("audit.withheld."+line.Withheld))
	} else if line.Asked != "" {
		put("  ", a.lang.T("audit.asked", "Text", brief(line.Asked)))
	}
	for _, st := range line.Steps {
		put("  ", strings.TrimSpace(st.Tool+" "+words.Clip(string(st.Args), auditArgs)))
		parts := []string{a.lang.T("audit.status." + string(st.Status))}
		if reason, ok := a.lang.Lookup("audit.reason." + cmp.Or(st.Reason, "none")); ok {
			parts = append(parts, reason)
		}
		switch {
		case st.ApprovedBy != "":
			parts = append(parts, a.lang.T("audit.approved", "Name", a.who(st.ApprovedBy, "")))
		case st.Grant == "allow":
			parts = append(parts, a.lang.T("audit.allowed"))
		case st.Grant != "":
			parts = append(parts, a.lang.T("audit.granted", "Grant", st.Grant))
		}
		if result := cmp.Or(st.Error, st.Outcome); result != "" {
			parts = append(parts, brief(result))
		}
		put("    ", parts...)
	}
	if line.Reply != "" && (len(line.Steps) == 0 || line.Halt != "") {
		put("  ", a.lang.T("audit.reply", "Text", brief(line.Reply)))
	}
	fmt.Fprintln(out)
}

func (a *audit) moment(t time.Time) string { return t.In(a.settings.Zone()).Format(time.DateTime) }

// who gives the id too, since people choose their own names.
func (a *audit) who(id, name string) string {
	if name = words.Clip(words.OneLine(cmp.Or(name, a.names[id])), 40); name == "" || name == id {
		return id
	}
	return name + " (" + id + ")"
}

// printable spells out, as JSON would, whatever could steer a terminal or reorder a line.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
