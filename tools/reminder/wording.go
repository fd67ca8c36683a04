package reminder

import (
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

var reminding = gist.Wording{
	Ask: lazy.Compile(`(?i)\b(?:(?:remind|remnd|rmd|ping|nudge|nag|poke|prod|buzz|bug|alert|notify|warn|pester|prompt|(?:holler|shout|yell) at) (?:me|us|everyone)|` +
		`(?:give|send|drop|shoot) (?:me|us) an? (?:\w+ )?(?:nudge|poke|shout|ping|buzz|prod|heads[- ]up|reminder)|(?:don['’]?t|do not) let me forget|make sure (?:that )?i(?: remember| don['’]?t forget)?|be reminded|jog my memory|reminder)\b` +
		`(?:,? (?:please|pls|again|for me|set)\b)*(?: (?:to|about|abt|that|of|for|re|saying|so (?:that )?i(?: can| remember to| don['’]?t forget(?: to)?)?|i (?:need|have) to)\b)?|` +
		`(?:记得|别忘了|到时候?|到点|千万|一定要?|再)*(?:[提题]醒(?:一?下)?(?:我们?|大家|俺)|(?:叫|喊|催催?|通知|提示|戳|call|ping|remind) ?(?:一?下)?我|(?:跟|和)我说一?声|给我提个醒|别让我给?忘[了记]|的?(?:提醒|闹钟)(?:[设定][置在到成为]?$)?)(?:一?下|一声)?(?:说|记得|别忘了)?`),
	Lead: lazy.Compile(`(?i)^(?:(?:i['’]?ve|i['’]?m|i['’]?ll|i['’]?d|i|we|always|keep|really|still|gonna|going to|will|need to|have to|got to|gotta|must|mustn['’]?t|should|forget(?:ting)?(?: to| about)?|` +
		`(?:can|could|may) i|(?:set(?: up)?|add|create|make|have|got|get|need|want|like|put)(?: me)? an?|there['’]?s an?)(?:\s+|$))+|` +
		`^(?:给我|我们?|把|(?:老是?|总是?|经常|怕|会|容易)+忘[了记]?|需?要|得|有一?[个场]|(?:设置?|定|订|加|建|弄|整|来)一?[个条下]|设置|能)+`),
	Tail: lazy.Compile(`(?i)(?:\s+(?:and|so|pls|please|can (?:you|u)|could (?:you|u)|set an?|(?:so|or|before|in case) i(?:['’]?ll| don['’]?t)? forget))+$|(?:的?(?:提醒|闹钟)|吗|你?能不能|麻烦你?|请|帮我|[设定]一?个|的时候)+$`),
}

var (
	bidding  = lazy.Compile(`(?i)\b(?:remind|ping|nudge|buzz|poke) me\b|(?:提醒|叫|喊)(?:一?下)?我`)
	doubting = lazy.Compile(`(?i)\b(?:if|when|unless|what|why|how|who|did|didn['’]?t|don['’]?t|stop)\b|如果|要是|的话|万一|什么|怎么|没|别|不用|不要`)
)

// claimsReminder reports a plain bidding with a clock, where the thing to be reminded of has hidden it from the router.
func claimsReminder(message string, likeliest tools.Spec) bool {
	if likeliest.Name != "" || !bidding.MatchString(message) || doubting.MatchString(message) {
		return false
	}
	_, reading, ok := whenToRun(message)
	return ok && reading.HasClock
}

// pickText reads what a reminder is of.
func pickText(rest string) (map[string]string, bool) {
	text, asked := reminding.Find(rest)
	if text == "" {
		return nil, false
	}
	return map[string]string{"text": text}, asked
}
