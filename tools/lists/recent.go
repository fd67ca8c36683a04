package lists

import (
	"context"
	"encoding/json"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

// While a list is at hand, people speak of its items without naming it.

// stillAtHand is how long "add eggs too" means the list that was last used.
const stillAtHand = 30 * time.Minute

// remarks are the ways to speak of an item. Their first group that is not empty is the item, and a second one is its replacement.
var remarks = map[string]*lazy.Regexp{
	addName: lazy.Compile(`(?i)^(?:swap|switch|replace|change)(?: out)? (.+?) (?:for|with|to) (.+)$|^把?(.+?)[换改][成为](.+)$`),
	tickName: lazy.Compile(`(?i)^(.+?)(?:['’]s| is| are)? (?:all )?(?:done|sorted|finished|bought|handled|taken care of)(?: now)?$|` +
		`^(?:i |i['’]ve )?(?:already )?(?:got|grabbed|picked up|did|finished|sorted) (.+?)(?: already)?$|^(.+?)[都也]?(?:已经)?(?:\p{Han}[完好]|搞定|买到?|买回来)[了啦]?$`),
	removeName: lazy.Compile(`(?i)^(?:scratch|scrap|drop|lose|ditch|skip|remove|delete|forget|never ?mind|no need for|(?:we |i )?don['’]?t need) (.+?)(?: any ?more| after all)?$|^take (.+) off$|` +
		`^把?(.+?)[都也]?先?(?:不要|不用买?|不买|别买|删掉?|去掉)了?$|^(?:不要|不用买|不买|删掉|去掉)(.+?)了?$`),
}

// atHand returns the list that was just used, or the zero name.
func (s shelf) atHand(now time.Time) name {
	latest := s.shown
	if n := len(s.items); n > 0 && !s.items[n-1].At.Before(latest.At) {
		latest = view{List: s.items[n-1].List, At: s.items[n-1].At}
	}
	if now.Sub(latest.At) >= stillAtHand {
		return name{}
	}
	return latest.List
}

// recognizes returns a tool's reader of remarks about exactly one item of the list at hand.
func (k keeper) recognizes(tool string) func(context.Context, tools.Caller, string) json.RawMessage {
	return func(ctx context.Context, c tools.Caller, message string) json.RawMessage {
		if len(message) > maxItemLength || asking.MatchString(message) {
			return nil
		}
		m := filtered(remarks[tool].FindStringSubmatch(gist.Bare(message)), func(group string) bool { return group != "" })
		if len(m) < 2 || len(gist.Clauses(m[0])) > 1 {
			return nil
		}
		s, err := k.load(ctx, c.Owner)
		list := s.atHand(c.Now)
		found, how := closest(m[1], s.on(list))
		switch {
		case err != nil || list.Key == "" || how < within || len(found) > 1:
			return nil
		case tool != addName:
			return tools.JSON(takeArgs{Items: m[1], List: list.arg()})
		case list.Key == todo && !isTask(m[2]): // "change the dentist to Friday" names no new task
			return nil
		}
		return tools.JSON(addArgs{Items: m[2], List: list.arg(), Instead: found[0].ID})
	}
}

var asking = lazy.Compile(`(?i)[?？吗没]|^did (?:i|we|you)\b`)
