package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// orOpener gives a message that comes with a file, and is for no other tool, to the tool that opens such files.
func (j *job) orOpener(label string, whole part) string {
	if !j.Handed || j.Chosen != "" {
		return label
	}
	chosen, isTool := j.spec(label)
	if carrier, ok := j.carrier(chosen, whole); ok {
		return carrier
	}
	for _, spec := range j.tools.Specs() {
		suits := func(file tools.File) bool { return spec.OpensFor(file.Name, whole.text) }
		if spec.OpensFor != nil && (!isTool || chosen.Effect == tools.Read && !j.FilesAreOld) && slices.ContainsFunc(j.Files, suits) {
			return spec.Name
		}
	}
	if j.standsBesideFile(label, whole) {
		return label
	}
	for _, spec := range j.tools.Specs() {
		if spec.Opens != nil && slices.ContainsFunc(j.Files, func(file tools.File) bool { return spec.Opens(file.Name) }) {
			return spec.Name
		}
	}
	return label
}

// orConcerned gives a question to the tool that finds its words in the files at hand, of which the router knows nothing.
func (j *job) orConcerned(ctx context.Context, label string, whole part) string {
	chosen, isTool := j.spec(label)
	usesFile := hasKind(chosen, tools.Attachment) && !hasKind(chosen, tools.Link)
	switch {
	case len(j.Files) == 0, j.Chosen != "", label == answerLabel, j.waitsForTap(), isTool && j.claimant(whole) == label:
		return label
	case isTool && chosen.Effect != tools.Read && (whole.ranking.Sure() || j.wordedFor(chosen, whole.text)):
		return label
	case isTool && !usesFile && j.FilesAreOld && whole.ranking.Sure() && j.wordedFor(chosen, whole.text) && !hasKind(chosen, tools.Message):
		return label
	}
	var last tools.Spec
	if len(j.Earlier) > 0 {
		last, _ = j.spec(j.Earlier[0].Request.Tool)
	}
	for _, spec := range j.tools.Specs() {
		if spec.Concerns != nil && (j.Handed || last.Concerns != nil || chosen.Concerns != nil) && spec.Concerns(ctx, j.Caller, whole.text) {
			return spec.Name
		}
	}
	return label
}

// goingOn lets a question about a file see the one before it.
func (j *job) goingOn(spec tools.Spec, steps []Step) []Step {
	if spec.Concerns != nil && !j.Handed && len(j.Earlier) > 0 && j.Earlier[0].Request.Tool == spec.Name {
		for i := range steps {
			steps[i].Earlier = j.Earlier[0].Resolved
		}
	}
	return steps
}

// standsBesideFile reports a label that holds although there is a file, of which the router knows nothing.
// A caption is about its file, so a read that has no use for one needs its own wording.
func (j *job) standsBesideFile(label string, whole part) bool {
	if spec, isTool := j.spec(label); isTool {
		usesOne := spec.Opens != nil || hasKind(spec, tools.Attachment) || hasKind(spec, tools.Link)
		return j.FilesAreOld || spec.Effect != tools.Read || usesOne || j.claimant(whole) == label || j.wordedFor(spec, whole.text)
	}
	return label != "" && label != route.Talk && (label != route.Cannot || whole.ranking.Sure())
}

// carrier returns a sibling that can pass a message's own file on, where the chosen tool cannot:
// "send this to Kim" under a photo is about the photo.
func (j *job) carrier(chosen tools.Spec, whole part) (string, bool) {
	addressed := func(spec tools.Spec) bool {
		return spec.Effect == tools.Outward && slices.ContainsFunc(spec.Params, func(p tools.Param) bool { return p.Kind == tools.Address && !p.Optional })
	}
	if j.FilesAreOld || j.Quote != "" || !addressed(chosen) || hasKind(chosen, tools.Attachment) {
		return "", false
	}
	for _, choice := range whole.ranking.Choices {
		if spec, _ := j.spec(choice.Label); addressed(spec) && hasKind(spec, tools.Attachment) && j.tools.Related(spec.Name, chosen.Name) {
			return spec.Name, true
		}
	}
	return "", false
}

// orQuote has the model answer a request that points at a quotation, where a tool would look for a file or a link that is not there.
func (j *job) orQuote(label string) string {
	spec, isTool := j.spec(label)
	opens := isTool && spec.Effect == tools.Read && (spec.Opens != nil || spec.OpensFor != nil || hasKind(spec, tools.Link))
	named := strings.Contains(strings.Trim(j.Message, marks), ".") || hasKind(spec, tools.Link) && len(words.Links(j.Quote)) > 0
	if j.Quote != "" && j.Chosen == "" && !j.Handed && Points(j.Message) && opens && !named {
		return route.Talk
	}
	return label
}
