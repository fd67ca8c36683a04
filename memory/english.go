package memory

import "github.com/nod/nod/internal/lazy"

// How lasting facts are worded in English. Each rule's last group is what the fact is about.
const (
	enAdverbs = `(?:(?:really|actually|absolutely|just|also|still|always|definitely|totally|truly|quite|much|more|so|very|now|generally|usually|` +
		`honestly|personally|particularly|especially|recently|lately|simply|strongly|pretty|kind of|super|do|severely|mildly|rather|far) )*`
	enKin = `(?:(?:my|our) (?:\w+ )??)?(?:mum|mom|mother|dad|father|wife|husband|partner|son|daughter|sister|brother|kids?|children|parents|` +
		`grand(?:ma|pa|mother|father)|girlfriend|boyfriend|boss|friend|dog|cat)`
	enWho = `(?i)\b(?P<who>I|` + enKin + `)`
	// enLinks stand between a person and what they do or are.
	enLinks = `(?:['’]?(?:m|ve)|['’]s)? ` + enAdverbs + `(?:(?:am|is|are|have|has|been|become|started(?: to)?|starting to|grown to|come to|tend to|try to|` +
		`f(?:ind(?:ing)?|ound) myself) ` + enAdverbs + `)*`
	enPast  = `(?P<past>used to (?:think I )?(?:be )?` + enAdverbs + `)?`
	enNot   = `(?P<not>(?:(?:do|does|did|is|are)(?:n['’]?t| not)|not|never|no longer|less) (?:been )?` + enAdverbs + `)?`
	enStart = enWho + enLinks + enPast + enNot
	enLike  = `lik(?:e[sd]?|ing)|lov(?:e[sd]?|ing)|enjoy(?:s|ed|ing)?|ador(?:es?|ed)|prefer(?:s|red)?|appreciates?|admires?|into|all about|fond of|keen on|` +
		`care for|drawn(?: more)? to(?:wards?)?|leans? towards?|partial to|obsessed with|hooked on|passionate about|fascinated (?:by|with)|interested in|` +
		`a (?:\w+ )?fan of|a soft spot for`
	enDislike   = `hat(?:e[sd]?|ing)|dislik(?:e[sd]?|ing)|detests?|loathes?|despises?|avoids?|can(?:['’]?t|not) (?:stand|bear|get into)|(?:afraid|scared) of`
	enAttribute = `name|birthday|anniversary|size|blood type|job|manager|pronouns`
)

var english = []rule{
	{kind: allergy, form: lazy.Compile(enStart + `(?:allergic to|intolerant (?:of|to)) (.+)`)},
	{kind: allergy, form: lazy.Compile(enStart + `(?:have )?(?:an? )?(?:severe |mild |bad )?([\w-]+?)[ -](?:allergy|intoleran(?:t|ce))\b`)},
	{kind: taste, against: true, form: lazy.Compile(enStart + `(?:` + enDislike + `) (.+)`)},
	{kind: taste, form: lazy.Compile(enStart + `(?:` + enLike + `) (.+)`)},
	{kind: taste, form: lazy.Compile(enStart + `(?:find|found) (.+?) (?:\w+ly |so |very )*(?:fascinating|captivating|relaxing|delicious)\b`)},
	{kind: taste, against: true, form: lazy.Compile(enStart + `(?:find|found) (.+?) (?:\w+ly |so |very )*(?:boring|tedious|disgusting|overrated)\b`)},
	{kind: taste, form: lazy.Compile(enWho + enLinks + `(?P<past>gr[eo]wn? out of|(?:gone|went) off|moved on from|lost (?:my )?interest in) (.+)`)},
	{kind: taste, form: lazy.Compile(`(?i)\bmy (?P<past>old|former|previous) (?:preference|love|taste|liking) (?:for|of) (.+)`)},
	{kind: taste, either: true, form: lazy.Compile(enWho + enLinks + `(?P<past>changed my mind (?:about|on)) (.+)`)},
	{kind: taste, form: lazy.Compile(enStart + `an? (?:big |huge )?((?:[\w-]+ ){1,3})fan\b`)},
	{kind: taste, against: true, form: lazy.Compile(enWho + enLinks + `(?:(?:do|does|can)(?:n?['’]?t| ?not)|never|no longer) (?:eat|drink)s? (.+)`)},
	{kind: trait, form: lazy.Compile(enStart + `(?:an? |gone |went )?(vegan|vegetarian|pescatarian|diabetic|co?eliac|asthmatic|pregnant|teetotal|` +
		`left-handed|colou?r-?blind|deaf|dyslexic|retired|married|divorced|self-employed|diabetes|asthma|epilepsy)\b`)},
	{kind: home, form: lazy.Compile(enStart + `(?:liv(?:es?|ing) in|based in|(?:moved|relocated)(?: from [\w ]+?)? to) (.+)`)},
	{kind: "work", form: lazy.Compile(enStart + `works? (?:at|for) ((?-i:[A-Z]).+)`)},
	{kind: "job", form: lazy.Compile(enStart + `works? as (.+)`)},
	{kind: "name", form: lazy.Compile(`(?i)^(?:please |just |you can )*call me ((?-i:[A-Z])\w+)$`)},
	{kind: "slot", form: lazy.Compile(`(?i)\b(?P<slot>my (?:all-time )?favou?rite [\w ]+?|my (?:[\w'’]+ )?(?:` + enAttribute + `)) (?:is|are) (.+)`)},
	{kind: "slot", form: lazy.Compile(`(?i)^(?P<object>.+?) (?:is|are) (?:one of )?my favou?rites?\b`)},
	{kind: trait, form: lazy.Compile(enStart + `(?:have|has|own|got) ((?:an?|two|three|four|\d) (?:dogs?|cats?|kids?|child(?:ren)?|sons?|daughters?)\b.*)`)},
	{kind: trait, form: lazy.Compile(`(?i)\b(?P<who>I) (?:always|never|usually) ((?:take|travel|fly|drink|eat|work|order|book|drive|walk|cycle|wear|sleep) .+)`)},
	{kind: "slot", asked: true, form: lazy.Compile(`(?i)^(?P<slot>.*\b(?:code|number|address|e-?mail|password|pin|plate|` + enAttribute + `)) (?:is|are) (.+)`)},
}

var (
	// enVerdict is "I read X and loved it".
	enVerdict = lazy.Compile(`(?i)\bI(?:['’]ve)? ` + enAdverbs + `(?:watched|saw|read|finished(?: reading| watching)?|visited|tried|listened to) (.+?),? (?:and|but) (?:I )?` +
		`(` + enAdverbs + `(?:loved|liked|enjoyed|hated|disliked|didn['’]?t ` + enAdverbs + `(?:like|enjoy))) it\b`)
	// enDisown moves a fact from the speaker to someone else.
	enDisown = []*lazy.Regexp{
		lazy.Compile(`(?i)(` + enKin + `)(?:['’]?s| is) the one (?:who|that)(?:['’]s| is)? (.+?),? not me\b`),
		lazy.Compile(`(?i)\bit['’]?s (` + enKin + `) (?:who|that) (.+?),? not me\b`),
		lazy.Compile(`(?i)(` + enKin + `) (.+?),? not me\b`),
	}
	// enVague is an object that means nothing once the conversation is over.
	enVague = lazy.Compile(`(?i)^(?:it|its|them|they|their|that|this|these|those|you|your|u|him|his|her|how|what|when|where|why|which|both|either|one|` +
		`to (?:know|ask|hear|think|see|understand|say|learn|chat|talk|discuss|add|be (?:remind|told|notif))\w*|(?:hear|learn|know)ing|` +
		`the (?:way|sound|thought|fact|info\w*|help|chat|explanation|insights?|tips?|answer)|the idea (?:that|of (?:a|an|it)))\b|` +
		`\b(?:your|with you|these ideas|explanations?|our (?:chat|conversation)|this (?:chat|conversation))\b|^the .*\b(?:how|they|their|his|her|its?)\b`)
	enPronoun = lazy.Compile(`(?i)^(?:it|them|him|her|his|their)\b`)
	// enName is a name within a sentence, which a later pronoun may stand for.
	enName = lazy.Compile(` (\p{Lu}[\pL-]+(?: \p{Lu}[\pL-]+)+)`)
	// enTail follows what a fact is about.
	enTail = lazy.Compile(`(?i) (?:when|because|since|though|as an?|for|at all|these days|more than|over|instead|rather than)\b.*`)
)
