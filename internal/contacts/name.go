package contacts

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

var (
	possessive = lazy.Compile(`(?i)['’]s\b`)
	ownership  = lazy.Compile(`^(?i:my |our |the |我们的?|我的?)`)
	title      = lazy.Compile(`^(?i:mr|mrs|ms|miss|dr|prof|professor)\.? `)
	hanRun     = lazy.Compile(`\p{Han}+`)

	// Chinese speakers call a person by their surname, with one of these before or after it.
	hanPrefixes = []string{"小", "老", "阿"}
	hanTitles   = strings.Fields("总 老师 经理 先生 女士 小姐 姐 哥 工 主任 教授 博士 医生 律师 老板 总监 同学 师傅 会计")
	doubleNames = strings.Fields("欧阳 司马 上官 诸葛 东方 皇甫 慕容 司徒 令狐 夏侯")

	// everyday words also begin senders' names. Alone, they are not taken for one.
	everyday = strings.Fields("a an the my our your no do to and for of on in at it is me we you all new team mail email info hello hi " +
		"support service news meeting calendar report invoice order account customer please thanks")
	// wordNames are first names only where they have a capital.
	wordNames = strings.Fields("will may mark bill pat sue rob art grant hope joy dawn april june august max ray frank chase drew rose summer")
)

// fold makes spellings of one name equal.
func fold(name string) string {
	return strings.Join(words.Terms(ownership.ReplaceAllString(strings.TrimSpace(name), "")), " ")
}

func mentions(text, name string) bool {
	_, ok := words.Locate(possessive.ReplaceAllString(text, ""), fold(name))
	return ok
}

// hanForms returns what a person with a Chinese name may be called.
func hanForms(name string) []string {
	var forms []string
	for _, run := range hanRun.FindAllString(name, -1) {
		letters, cut := []rune(run), 1
		if len(letters) < 2 || len(letters) > 4 {
			continue
		}
		forms = append(forms, run)
		if slices.Contains(doubleNames, string(letters[:2])) {
			cut = 2
		} else if len(letters) == 4 || slices.Contains(hanPrefixes, string(letters[0])) {
			continue
		}
		surname, given := string(letters[:cut]), string(letters[cut:])
		if len(letters)-cut == 2 && !slices.Contains(hanTitles, given) {
			forms = append(forms, given)
		}
		for _, prefix := range hanPrefixes {
			forms = append(forms, prefix+surname)
		}
		for _, suffix := range hanTitles {
			forms = append(forms, surname+suffix)
		}
	}
	return forms
}

// parts returns the words of a contact's name or, if it has none, of its address before the @.
func (c Contact) parts() []string {
	name := c.Name
	if name == "" {
		name, _, _ = strings.Cut(c.Address, "@")
	}
	if last, first, ok := strings.Cut(name, ", "); ok {
		name = first + " " + last
	}
	return words.Terms(hanRun.ReplaceAllString(title.ReplaceAllString(name, ""), " "))
}

func (c Contact) answersTo(name string) bool {
	if hanRun.MatchString(name) {
		return fold(c.Name) == fold(name) || slices.Contains(hanForms(c.Name), strings.Join(words.Terms(name), ""))
	}
	asked, own := strings.Fields(fold(title.ReplaceAllString(name, ""))), c.parts()
	local, _, _ := strings.Cut(c.Address, "@")
	return len(asked) > 0 && (strings.EqualFold(local, name) || !slices.ContainsFunc(asked, func(word string) bool { return !slices.Contains(own, word) }))
}

// spelled returns the contacts' names that stand in a text, the longest where they overlap.
func spelled(text string, all []Contact) []string {
	const longest = 8
	forms := map[string]bool{}
	for _, c := range all {
		forms[fold(c.Name)] = true
		for _, form := range hanForms(c.Name) {
			forms[fold(form)] = true
		}
		if parts := c.parts(); len(parts) > 0 {
			forms[parts[0]], forms[strings.Join(parts, " ")] = true, true
		}
	}
	plain := possessive.ReplaceAllStringFunc(text, blank)
	for _, span := range slices.Concat(words.Addresses(plain), words.Links(plain)) {
		plain = plain[:span.Start] + blank(span.Text) + plain[span.End:]
	}
	tokens := slices.DeleteFunc(words.Split(plain), func(s words.Span) bool { return !s.IsWord() })
	var names []string
	for i := 0; i < len(tokens); i++ {
		key, size := "", 0
		for n, token := range tokens[i:min(i+longest, len(tokens))] {
			if key = strings.TrimSpace(key + " " + words.Fold(token.Text)); forms[key] && (n > 0 || standsAlone(token.Text)) {
				size = n + 1
			}
		}
		if size > 0 {
			names = append(names, text[tokens[i].Start:tokens[i+size-1].End])
			i += size - 1
		}
	}
	return names
}

func blank(text string) string { return strings.Repeat(" ", len(text)) }

func standsAlone(word string) bool {
	letters, folded := []rune(word), words.Fold(word)
	return len(letters) > 1 && unicode.IsLetter(letters[0]) && !slices.Contains(everyday, folded) &&
		(unicode.IsUpper(letters[0]) || !slices.Contains(wordNames, folded))
}
