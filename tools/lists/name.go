package lists

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// The keys of the lists that have a name in every language.
const (
	todo     = "todo"
	shopping = "shopping"
)

// name is a list's name. The zero value is a list that was not named.
type name struct {
	// Key is the same for every spelling.
	Key string `json:"key"`
	// Title is as first typed, without the word "list". It is empty for todo and shopping.
	Title string `json:"title,omitempty"`
}

var (
	nameOpening = lazy.Compile(`(?i)^(?:(?:my|our|the|this|that|a)(?:\s+|$))?(?:(?:new|whole|entire|current)\s+)?(?:[我咱]们?的?|这个|那个)?(?:所有|全部)?`)
	nameEnding  = lazy.Compile(`(?i)(?:(?:^|\s)lists?|的?(?:清单|列表|单子))$`)
	nameAfter   = lazy.Compile(`(?i)^list (?:called|named|for|of) (?:my |our |the )?`)
	introduced  = lazy.Compile(`(?i)\blist (?:called|named|for|of)\b`)
	todoKey     = lazy.Compile(`^(?:todo(?:s|list)?|task|thingtodo|[待代]办(?:事项|事)?|任务|要做的事情?)$`)
	shoppingKey = lazy.Compile(`^(?:shop|shopping(?:list)?|grocery|(?:grocery|food)shopping|supermarket|(?:thing)?tobuy|(?:购物|采购|买菜)单?|超市|购买|待购|要买(?:的东西)?)$`)
)

func nameOf(text string) name {
	title := nameOpening.ReplaceAllString(words.OneLine(text), "")
	title = strings.Trim(nameEnding.ReplaceAllString(nameAfter.ReplaceAllString(title, ""), ""), marks+quotes)
	key := strings.Join(mapped(words.Terms(title), singular), "")
	switch {
	case todoKey.MatchString(key):
		return name{Key: todo}
	case shoppingKey.MatchString(key):
		return name{Key: shopping}
	}
	return name{Key: key, Title: title}
}

// arg returns a text that nameOf reads as this name.
func (n name) arg() string {
	if n.Title == "" {
		return n.Key
	}
	return "my " + n.Title + " list"
}

// in words the name for a sentence: "shopping list", 书单.
func (n name) in(lang locales.Lang) string {
	switch {
	case n.Key == shopping:
		return lang.T("lists.shopping")
	case n.Title == "":
		return lang.T("lists.todo")
	case strings.HasSuffix(n.Title, "单"):
		return n.Title
	}
	return lang.T("lists.named", "Name", n.Title)
}

// heading words the name for the start of a line.
func (n name) heading(lang locales.Lang) string {
	letters := []rune(n.in(lang))
	return strings.ToUpper(string(letters[0])) + string(letters[1:])
}
