package condition

import (
	"slices"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// The function words of a conditional request.
var (
	Notifying = lazy.Compile(`(?i)\b(?:(?:remind|tell|ping|alert|notify|warn|message|msg|dm|text|nudge|wake|buzz|poke|prod|nag) (?:me|us|everyone|the team)|` +
		`(?:let (?:me|us)|lemme) know|lmk|hit me up|keep (?:me|us) posted|(?:(?:give|send|drop|shoot) (?:me|us)|gimme) an? (?:shout|nudge|poke|ping|buzz|heads.?up|alert|reminder|message|warning)|` +
		`(?:yell|shout|holler)(?: at me)?)\b|` +
		`(?:记得|请|麻烦)?(?:就|再|才)?(?:(?:提醒|提示|通知|告诉|告知|知会|叫|喊|戳|吼|催|call|ping)(?:一?下)?(?:我们|我|大家|俺)(?:一下|一声|一嗓子)?|提醒一?下|` +
		`[跟和给]我[说讲](?:一?声|一下)|[跟和]我说|(?:[给跟]我)?(?:[说吱喊叫]|招呼|知会|言语|通知)一声|吱个?声|给我[发来]个?(?:消息|信儿|通知|提醒)|(?:给我)?提个醒|报警|告警)`)
	Supposing = lazy.Compile(`(?i)\b(?:(?:but )?only (?:if|when)|if|whenever|when|once|as soon as|unless|in case)\b|要是|如果|假如|若是|一旦|万一|只要|除非`)
	// Chinese often marks a condition only by what follows it.
	Implied = lazy.Compile(`(?:的话|时|的时候|了|就|才)[,，\s]*$|低于|高于|超过|不到|降到|涨到|跌破|有货|有变`)
)

const trimmed = " \t\n,，、.。:：;；!！"

// OutsideLinks finds a pattern's first match that is no part of a web address.
func OutsideLinks(pattern *lazy.Regexp, text string) []int {
	links := words.Links(text)
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		if !slices.ContainsFunc(links, words.Span{Start: at[0], End: at[1]}.Overlaps) {
			return at
		}
	}
	return nil
}
