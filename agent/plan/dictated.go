package plan

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var (
	// medium may stand between a recipient and the text: "a quick note", 发封邮件.
	medium = lazy.Compile(`(?i)^(?:\s*(?:an? (?:\w+ )?(?:e-?mail|mail|message|note|line|heads.up)|(?:by|via|over|in an|with an) e?-?mail|know|for me|real quick|please|pls)\b|` +
		`\s*(?:[发写去]一?[个封份条]?\s*)?(?:电子)?(?:邮件|e?mail)|[发写去]一?封信?|写信|一声|一下)*`)
	// announcement stands right before the words to send.
	announcement = lazy.Compile(`(?i)^(?:[\s,，.。]*(?:(?:(?:and|to|just) )*(?:say(?:ing)?|(?:tell|inform|remind)(?:ing)? (?:him|her|them)|let(?:ting)? (?:him|her|them) know|(?:that|which) says)\b(?: that\b)?|that\b|` +
		`[就并]?(?:[跟和][他她]们?)?说(?:一声|一下|下)?|(?:告诉|通知|告知)(?:一下|[他她]们?|对方)+|(?:内容|正文)就?[是为写]?|就写)[\s,，:：]*|\s*[:：]\s*)`)
	// statement begins words that need no announcement: a subject of their own, or a mark or space in Chinese.
	statement = lazy.Compile(`(?i)^[\s,，-]+(?:i|i['’]?(?:m|ll|ve)|we|we['’](?:re|ll|ve)|my|our)\b|^[\s，]+\w*\p{Han}|^我`)
	// commissioning begins words that say what to write, and are not it.
	commissioning = lazy.Compile(`(?i)^(?:to |[问催请让叫约祝跟向]|帮|关于|感谢|申请|道|咨询|询问|提醒|邀请|语气|用[英中]|附|把|主题|标题|先别|存)`)
	announces     = lazy.Compile(`(?i)\b(?:saying|that|say)\b|[说:：]`)
	clauseBreak   = lazy.Compile(`[,.!?;，。！？；]\s*|\p{Han}\s+`)
)

// afterRecipient returns the text that a request dictates right after its recipients, whatever leads up to them.
func (j *job) afterRecipient(spec tools.Spec, text string, found finding) (values, bool) {
	main, _ := mainParam(spec)
	to, _ := paramOfKind(spec, tools.Address)
	list, _ := found.calls[0][to.Name].(string)
	d := j.phrases().idioms[spec.Name]
	if main.Kind != tools.Text || main.Optional || spec.Added || list == "" || len(found.calls[0]) > 1 {
		return nil, false
	}
	last, ok := words.Locate(text, list[strings.LastIndex(list, ",")+1:])
	if !ok {
		return nil, false
	}
	tail := medium.ReplaceAllString(text[last.End:], "")
	said := strings.TrimSpace(announcement.ReplaceAllString(tail, ""))
	announced := said != strings.TrimSpace(tail)
	if !announced {
		said = strings.TrimLeft(said, marks)
	}
	for _, param := range spec.Params {
		if d.cued(param.Name, strings.TrimSuffix(text, said)) || !announced && d.cued(param.Name, said) {
			return nil, false
		}
	}
	if announced {
		ok = !strings.HasPrefix(said, "to ")
	} else {
		ok = statement.MatchString(tail) && !commissioning.MatchString(said) && !d.introduces(said)
	}
	return values{main.Name: unquote(said)}, ok && len(words.Terms(said)) > 0
}

// endsSooner reports a reading that begins a text at the same place, and knows its last words for part of the request.
func endsSooner(reading, said values) bool {
	for name, value := range said {
		own, _ := reading[name].(string)
		whole, _ := value.(string)
		return own != "" && strings.HasPrefix(whole, own)
	}
	return false
}
