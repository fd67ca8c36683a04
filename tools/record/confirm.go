package record

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// maxAttached bounds the files that come with an answer.
const maxAttached = 3

// deed is something that people ask after: an outward step, or else a scheduled run as a whole.
type deed struct {
	run record.Run
	// step is the one that decided it. A run that failed before its first has none.
	step   record.Step
	status record.Status
	at     time.Time
	// text holds the words that it may be known by, and to its recipients.
	text, to string
}

// deedsOf returns a run's deeds, those that went wrong first.
func (o Options) deedsOf(run record.Run) []deed {
	var deeds []deed
	for _, st := range slices.Backward(run.Steps) {
		// To approve a schedule is not to have sent anything.
		plans := slices.ContainsFunc(o.spec(run.Root(st)).Params, func(p tools.Param) bool { return p.Kind == tools.Task || p.Kind == tools.Lookup })
		fansOut := st.Planned.Each != "" && slices.ContainsFunc(run.Steps, func(item record.Step) bool { return item.Parent == st.Number })
		if st.Effect != tools.Outward || st.Reason == record.Replaced || plans && run.Due.IsZero() || fansOut {
			continue
		}
		spec := o.spec(st)
		deeds = append(deeds, deed{
			run: run, step: st, status: st.Status, at: cmp.Or(st.Updated, run.Updated), text: o.wordsOf(run, st, run.Root(st)),
			to: strings.Join(append(values(spec, st.Args, tools.Address), values(spec, st.Resolved, tools.Address)...), " "),
		})
	}
	if len(deeds) == 0 && !run.Due.IsZero() {
		whole := deed{run: run, status: run.Status, at: run.At, text: o.wordsOf(run, run.Steps...)}
		if i := slices.IndexFunc(run.Steps, func(st record.Step) bool { return st.Status == run.Status }); i >= 0 {
			whole.step = run.Steps[i]
		}
		deeds = append(deeds, whole)
	}
	rank := map[record.Status]int{record.Done: 1, record.Skipped: 2}
	slices.SortStableFunc(deeds, func(a, b deed) int { return rank[a.status] - rank[b.status] })
	return deeds
}

func (o Options) wordsOf(run record.Run, steps ...record.Step) string {
	const width = 400
	texts := []string{run.Task, words.Clip(run.Text, width)}
	for _, st := range steps {
		texts = append(texts, words.Spaced(st.Planned.Tool), words.Clip(st.Preview, width))
		for _, lang := range locales.All() {
			texts = append(texts, o.title(lang, st))
		}
	}
	return strings.Join(texts, "\n")
}

// confirm says whether the latest deed that a question fits came off.
func (o Options) confirm(ctx context.Context, call tools.Call, question string) (tools.Result, error) {
	runs, err := o.Reader.Runs(ctx, record.Query{Owner: call.Owner, Deeds: true})
	if err != nil {
		return tools.Result{}, err
	}
	s := subjectOf(question, call.Now)
	if quoted, ok, err := o.Reader.RepliedTo(ctx, call.Run); err != nil {
		return tools.Result{}, err
	} else if ok && len(s.terms) == 0 && len(o.deedsOf(quoted)) > 0 {
		runs = []record.Run{quoted}
	}
	var nearest deed
	most := 0
	for _, run := range runs {
		if !call.Private && run.Person != call.Person && has(question, "mine") {
			continue
		}
		for _, d := range o.deedsOf(run) {
			// That a reminder to send the report has come does not mean that the report has gone.
			if run.Task == "" && d.step.Effect != tools.Outward && !has(question, "kind.reminder") {
				continue
			}
			found, whole := s.fit(d, call.Now)
			if whole {
				return o.answer(call.Caller, d), nil
			}
			if found > most {
				nearest, most = d, found
			}
		}
	}
	result := tools.Result{Card: call.Lang.T(Name + ".nothing"), Data: tools.JSON(map[string]any{"found": false}), Cites: true}
	if most > 0 {
		result.Card += "\n\n" + call.Lang.T(Name+".nearest") + "\n" + o.line(call.Caller, nearest) + "\n" + call.Lang.T(Name+".status."+string(nearest.status))
		result.Outside = nearest.run.Outside || nearest.run.Person != call.Person
	}
	return result, nil
}

func (o Options) line(c tools.Caller, d deed) string {
	title := words.Clip(words.OneLine(d.run.Task), requestWidth)
	if d.step.Number != 0 && (title == "" || d.step.Effect == tools.Outward) {
		title = o.title(c.Lang, d.step)
	}
	return when.Describe(d.at, c.Now, c.Lang) + " · " + title
}

func (o Options) answer(c tools.Caller, d deed) tools.Result {
	result := tools.Result{
		Cites: true, Outside: d.run.Outside || d.run.Person != c.Person,
		Data: tools.JSON(map[string]any{"found": true, "status": d.status, "at": d.at.In(c.Now.Location()), "run": d.run.ID}),
	}
	verdict := Name + ".sent."
	if d.step.Number == 0 || d.step.Effect != tools.Outward {
		verdict = Name + ".ran."
	}
	head, notes := c.Lang.T(verdict+"no"), []string(nil)
	switch d.status {
	case record.Done:
		head, notes = c.Lang.T(verdict+"yes"), []string{leaveOf(c, d.run, d.step)}
	case record.Waiting, record.Running:
		head = c.Lang.T(Name+".not_yet") + " " + causeOf(c, d.run, record.Step{Status: d.status, Error: d.step.Error})
	case record.Unknown:
		head = c.Lang.T(Name + ".unsure")
		fallthrough
	default:
		head += " " + o.why(c, d)
		if d.status == record.Failed || d.status == record.Unknown || d.step.Reason == "dropped" {
			notes = append(notes, toldOf(c, d.run))
		}
		if again, ok := o.retry(d); ok {
			result.Buttons = []tools.Button{{Label: c.Lang.T(Name + ".retry"), Request: again, Stay: true}}
		}
	}
	if result.Files = o.filesOf(d.run); len(result.Files) > 0 {
		notes = append(notes, c.Lang.T(Name+".attached", "Count", len(result.Files)))
	}
	result.Card = strings.TrimSpace(head + "\n" + o.line(c, d) + "\n" + strings.TrimSpace(strings.Join(notes, " ")))
	return result
}

// why returns the first cause: for a step that was dropped, the failure that it came from.
func (o Options) why(c tools.Caller, d deed) string {
	if d.step.Number == 0 {
		return haltOf(c, d.run)
	}
	cause := gist(causeOf(c, d.run, d.step))
	if i := slices.IndexFunc(d.run.Steps, func(st record.Step) bool { return st.Status == record.Failed }); i >= 0 && d.step.Reason == "dropped" {
		cause += " " + gist(d.run.Steps[i].Error)
	}
	return cause
}

// gist returns a failure's cause, without the verdict before it and the advice below it.
func gist(failure string) string {
	cause, _, _ := strings.Cut(failure, "\n")
	for _, verdict := range list("verdicts") {
		cause = strings.TrimPrefix(cause, verdict)
	}
	return strings.TrimSpace(cause)
}

func toldOf(c tools.Caller, run record.Run) string {
	if run.Reply == "" {
		return c.Lang.T(Name + ".untold")
	}
	return about(c, run, "told")
}

// retry returns the call that makes a deed again. One that never got its arguments, or needs files
// that its run made, can only be made by the routine that it is part of.
func (o Options) retry(d deed) (tools.Request, bool) {
	st := d.step
	if st.Number == 0 || st.Status == record.Skipped {
		return tools.Request{}, false
	}
	made := slices.ContainsFunc(d.run.Steps, func(other record.Step) bool { return len(other.Files) > 0 && !other.Needed })
	if st.Effect != tools.Outward || st.Planned.Tied() && st.Resolved == nil || made && len(values(o.spec(st), st.Args, tools.Attachment)) > 0 {
		// The routine must not repeat what has gone out.
		sent := slices.ContainsFunc(d.run.Steps, func(other record.Step) bool { return other.Effect == tools.Outward && other.Status == record.Done })
		if st = d.run.Root(st); sent || st.Planned.Tied() {
			return tools.Request{}, false
		}
	}
	return tools.Request{Tool: st.Planned.Tool, Args: st.Args}, st.Planned.Tool != ""
}

// filesOf returns the files that a run made, as far as they still exist.
func (o Options) filesOf(run record.Run) []tools.Made {
	var files []tools.Made
	for _, st := range slices.Backward(run.Steps) {
		for _, file := range st.Files {
			if len(files) == maxAttached || slices.ContainsFunc(files, func(f tools.Made) bool { return f.Name == file.Name }) {
				continue
			}
			if content, err := os.ReadFile(filepath.Join(o.DataDir, filepath.FromSlash(file.Stored))); err == nil {
				files = append(files, tools.Made{Name: file.Name, Content: content})
			}
		}
	}
	return files
}
