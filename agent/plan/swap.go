package plan

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var (
	// apology leads up to a correction.
	apology = lazy.Compile(`(?i)^(?:[\s,.!，。！-]*(?:(?:a+h+|o+h+|u+g+h|hm+|no+|nope|wait|sorry|sry|w?h?oops|actually|my bad|typo|hang on|hold on|correction|` +
		`i meant?|i said|it['’]?s|it is|it was|that['’]?s|(?:it |that )?should (?:be|say)|make (?:it|that))\b|` +
		`[哦噢啊哎诶呃额嗯][呀哟]?|不对|等等|等一?下|不好意思|抱歉|我?[说打写记搞弄]错[了啦]|错了|其实|应该|我说的))+[\s,:，：]*`)
	// swaps name what is wrong and what is right.
	swaps = []*lazy.Regexp{
		lazy.Compile(`(?i)^not (?P<old>.+?)(?:,? but|,? it['’]?s|,? i meant?|,| -) (?P<new>.+)$`),
		lazy.Compile(`(?i)^(?P<new>.+?),? (?:not|instead of|rather than) (?P<old>.+)$`),
		lazy.Compile(`(?i)^(?:change|swap|replace|switch) (?P<old>.+?) (?:to|for|with) (?P<new>.+)$`),
		lazy.Compile(`^不是\s*(?P<old>.+?)(?:[\s,，]*(?:而|应该)?是|[\s,，]+)\s*(?P<new>.+?)[啦哈啊哦]?$`),
		lazy.Compile(`^是?\s*(?P<new>.+?)[\s,，]*而?不是\s*(?P<old>.+?)[啦哈啊哦]?$`),
		lazy.Compile(`^把?(?P<old>.+?)[改换][成为]\s*(?P<new>.+?)吧?$`),
	}
	article = lazy.Compile(`(?i)^(?:the|my|an?|to) `)
	// code is a figure such as a door code, which a correction need not repeat.
	code = lazy.Compile(`[A-Za-z]*\d[A-Za-z\d-]{2,}`)
)

// swapped returns the earlier step's arguments that a correction such as "the vet, not the garage" changes.
func (j *job) swapped(text string) values {
	if len(j.Earlier) == 0 {
		return nil
	}
	spec, _ := j.spec(j.Earlier[0].Request.Tool)
	wrong, right := swapIn(text)
	if right == "" || hasKind(spec, tools.Time) && j.isTime(right) || len(words.Addresses(right)) > 0 {
		return nil
	}
	if people, _ := j.people(spec, right, false); len(people) > 0 {
		return nil
	}
	current, changed := merge(valuesOf(j.Earlier[0].Made), valuesOf(j.Earlier[0].Request.Args)), values{}
	for _, param := range spec.Params {
		value, _ := current[param.Name].(string)
		// A piece that is done with, and has no later version, would be made a second time.
		if param.Kind != tools.Text && (param.Kind != tools.Piece || j.Earlier[0].Ref == "" && !hasKind(spec, tools.Time) && spec.Overhears == nil) {
			continue
		}
		old := wrong
		if codes := code.FindAllString(value, 2); old == "" && len(codes) == 1 && !j.isTime(codes[0]) {
			old = codes[0]
		}
		if next := replaced(value, old, right); next != value {
			changed[param.Name] = next
		}
	}
	return changed
}

func (j *job) isTime(text string) bool { return len(when.Find(text, j.Now)) > 0 || len(text) < 3 }

// swapIn reads a correction. wrong is empty where it only gives a new code.
func swapIn(text string) (wrong, right string) {
	text = strings.Trim(politeClosing.ReplaceAllString(text, ""), marks)
	rest := apology.ReplaceAllString(text, "")
	for _, form := range swaps {
		if m := form.FindStringSubmatch(rest); m != nil {
			return strings.Trim(m[form.SubexpIndex("old")], marks), strings.Trim(m[form.SubexpIndex("new")], marks)
		}
	}
	if bare := strings.TrimLeft(rest, "是 "); rest != text && code.FindString(bare) == bare {
		return "", bare
	}
	return "", ""
}

// replaced puts right in the place of wrong. Words that right repeats from before that place are not doubled.
func replaced(value, wrong, right string) string {
	if wrong == "" {
		return value
	}
	if !strings.Contains(strings.ToLower(value), strings.ToLower(wrong)) {
		wrong, right = article.ReplaceAllString(wrong, ""), article.ReplaceAllString(right, "")
	}
	at := regexp.MustCompile(`(?i)(?:^|[^a-z\d])(` + regexp.QuoteMeta(strings.ToValidUTF8(wrong, "")) + `)(?:$|[^a-z\d])`).FindStringSubmatchIndex(value)
	if at == nil {
		return value
	}
	before, repeated := value[:at[2]], ""
	for _, word := range words.Split(before) {
		if strings.HasPrefix(right, before[word.Start:]) {
			repeated = cmp.Or(repeated, before[word.Start:])
		}
	}
	return strings.TrimSuffix(before, repeated) + right + value[at[3]:]
}
