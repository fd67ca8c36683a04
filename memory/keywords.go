package memory

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// stopWords say nothing of what a text is about.
var stopWords = setOf(strings.Fields(`a an the i im ive id ill me my mine we our us you your u he she it its they them their his her him
	is am are was were be been being do does did dont doesnt didnt have has had can cant cannot could will would should not no
	of to in on at for from with by about as into and or but so if than then that thats this these those there here theyre
	what whats which who when where why how any some all very really just quite too also much more most now still actually lately
	anymore longer please thing things stuff one ones something anything get got s
	我 你 您 他 她 它 们 的 地 得 了 着 是 在 有 和 跟 与 也 都 就 很 太 挺 不 没 吗 呢 吧 啊 呀 啦 哦 这 那 哪 什 么 啥 个 只 些 一 对 把 给 还 又`))

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// keywords returns what a text is about, sorted: the stems of its words, and for Chinese, which
// has no spaces, each pair of neighbouring characters and each character that stands alone.
func keywords(text string) []string {
	var found, run []string
	flush := func() {
		if len(run) == 1 {
			found = append(found, run[0])
		}
		for i := 1; i < len(run); i++ {
			found = append(found, run[i-1]+run[i])
		}
		run = run[:0]
	}
	end := 0
	for _, span := range words.Split(text) {
		term := words.Fold(span.Text)
		han := strings.ContainsFunc(term, isHan)
		if !han || stopWords[term] || span.Start != end {
			flush()
		}
		switch end = span.End; {
		case !span.IsWord() || stopWords[term]:
		case han:
			run = append(run, term)
		default:
			found = append(found, stem(term))
		}
	}
	flush()
	slices.Sort(found)
	return slices.Compact(found)
}

// indexed returns the keywords by which a text is found. A Chinese word may be a single character of it.
func indexed(text string) []string {
	found := keywords(text)
	for _, r := range text {
		if isHan(r) {
			found = append(found, string(r))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

var decade = lazy.Compile(`^19(\d0s)$`)

// stem drops the commonest English endings, so that "allergies" finds "allergic".
func stem(word string) string {
	const shortest = 3
	if decade := decade.FindStringSubmatch(word); decade != nil {
		return decade[1]
	}
	for _, ending := range []string{"ies", "ing", "ic", "es", "ed", "s", "e", "y"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= shortest {
			return rest
		}
	}
	return word
}

// common counts the items of a that are in b, which is sorted.
func common(a, b []string) (n int) {
	for _, item := range a {
		if _, ok := slices.BinarySearch(b, item); ok {
			n++
		}
	}
	return n
}
