package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// aboutFile gives a message to the hidden tool that opens its file, such as a photo, unless it is another tool's request.
// The router knows nothing of such a tool, since anything at all can be asked about a picture.
func (j *job) aboutFile(ctx context.Context) (Plan, bool) {
	for _, spec := range j.tools.Opening() {
		i := slices.IndexFunc(j.Files, func(file tools.File) bool { return spec.Opens(file.Name) })
		if i < 0 {
			continue
		}
		points := spec.OpensFor != nil && spec.OpensFor(j.Files[i].Name, j.Message)
		asks := strings.ContainsAny(j.Message, "?？") || words.HasAny(j.Message, locales.Words("about_file.asking"))
		goesOn := len(j.Earlier) > 0 && j.Earlier[0].Request.Tool == spec.Name
		if (!j.FilesAreOld || j.Handed && (points || asks) || goesOn && points) && !j.forAnother(ctx, points, asks) {
			return Plan{Steps: []Step{{Request: tools.Ask(spec.Name, struct{}{})}}}, true
		}
	}
	return Plan{}, false
}

// forAnother reports a message with a part that changes something, or that asks for a read and does not point at the file.
func (j *job) forAnother(ctx context.Context, points, asks bool) bool {
	parts := j.split(ctx)
	if len(parts) == 1 {
		if parts[0].label = j.decide(ctx, parts[0]); parts[0].label == "" && !asks {
			parts[0].label = parts[0].ranking.Top()
		}
	}
	return slices.ContainsFunc(parts, func(p part) bool {
		spec, isTool := j.spec(p.label)
		switch {
		case p.label == answerLabel, p.label == route.Amend && j.waitsForTap():
			return true
		case !isTool:
			return false
		case spec.Effect != tools.Read:
			return true
		}
		opensAnother := spec.Opens != nil && slices.ContainsFunc(j.Files, func(file tools.File) bool { return spec.Opens(file.Name) })
		return opensAnother || !points && (j.FilesAreOld || j.claimant(p) == p.label || j.wordedFor(spec, p.text))
	})
}
