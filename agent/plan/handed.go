package plan

import (
	"slices"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/tools"
)

// orOpener gives a message that comes with a file, and is for no other tool, to the tool that opens such files.
func (j *job) orOpener(label string, whole part) string {
	if !j.Handed || j.Chosen != "" {
		return label
	}
	chosen, isTool := j.spec(label)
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

// standsBesideFile reports a label that holds although there is a file, of which the router knows nothing.
// A caption is about its file, so a read that has no use for one needs its own wording.
func (j *job) standsBesideFile(label string, whole part) bool {
	if spec, isTool := j.spec(label); isTool {
		usesOne := spec.Opens != nil || hasKind(spec, tools.Attachment) || hasKind(spec, tools.Link)
		return j.FilesAreOld || spec.Effect != tools.Read || usesOne || j.claimant(whole) == label || j.wordedFor(spec, whole.text)
	}
	return label != "" && label != route.Talk && (label != route.Cannot || whole.ranking.Sure())
}
