package sites

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var failing = lazy.Compile(`(?i)\b(?:(?:won['’]?t|not|doesn['’]?t|isn['’]?t|can['’]?t) (?:load|open|respond|reach|work)\w*|is down|unreachable|timing out)\b|[打进上连访][问]?不[开去上了]|[挂崩]了|宕机`)

// reportsTrouble knows a site's address beside words for failing to load, unless those are to be passed on or watched for.
func reportsTrouble(message string, likeliest tools.Spec) bool {
	links := words.Links(message)
	return len(links) > 0 && failing.MatchString(message) && !strings.Contains(message, "@") && !later.MatchString(message) &&
		likeliest.Effect != tools.Outward && !fileEnding.MatchString(links[0].Text)
}

var (
	later      = lazy.Compile(`(?i)\b(?:if|when|whenever|every|remind|remember|note|add|tell|mail|email|watch)\b|如果|要是|一旦|就|每|提醒|记|告诉|通知|邮件|盯`)
	fileEnding = lazy.Compile(`(?i)\.(?:md|txt|pdf|csv|docx?|xlsx?|zip)$`)
)
