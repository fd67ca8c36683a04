package plan

import (
	"slices"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/tools"
)

// orOpener gives a message that comes with a file, and is for no other tool, to the tool that opens such files.
func (j *job) orOpener(label string, ranking route.Ranking) string {
	if !j.Handed || j.Chosen != "" || label != "" && label != route.Talk && (label != route.Cannot || ranking.Sure()) {
		return label
	}
	for _, spec := range j.tools.Specs() {
		if spec.Opens != nil && slices.ContainsFunc(j.Files, func(file tools.File) bool { return spec.Opens(file.Name) }) {
			return spec.Name
		}
	}
	return label
}
