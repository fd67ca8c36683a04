package plan

import (
	"strings"

	"github.com/nod/nod/internal/model"
)

// drafting returns what shows an answer sentence by sentence, each once it has passed the checks, or nil if nobody is watching.
func (j *job) drafting(acted bool, sound func(text string) bool) func(string) {
	if j.Draft == nil {
		return nil
	}
	shown := 0
	return func(soFar string) {
		// The last one may be unfinished even if it ends in a full stop: "3." before "5".
		sentences := sentence.FindAllString(soFar, -1)
		if len(sentences)-1 <= shown {
			return
		}
		shown = len(sentences) - 1
		v := j.check(model.Reply{Content: strings.Join(sentences[:shown], "")}, acted)
		if v.fault == noFault && v.text != "" && !strings.Contains(v.text, "{") && sound(v.text) {
			j.Draft(v.text)
		}
	}
}
