package mail

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var (
	replyVerb = lazy.Compile(`(?i)\b(?:reply|respond|answer|write back|get back to)\b|回[复信一个下封他她给]|答复|^回|封\s*回|回$`)
	// dictation announces the words to send. Its group is their first word, where that is part of the cue.
	dictation = lazy.Compile(`(?i)(?:\band )?(?:\bjust )?\b(?:(?:to )?say(?:ing)?|tell(?:ing)? (?:him|her|them)|let(?:ting)? (?:him|her|them) know|` +
		`with (?:the|a) (?:note|message|text|comment))\b(?: that\b)?|\bthat ((?:i|we|it|you)\b)|[:：](\D)|` +
		`(?:就|并|跟[他她]们?|和[他她]们?)?说(?:一声|一下)?|告诉(?:[他她]们?|对方)|内容是|附言|就写`)
	// bareReply is a verb that has its object already, so that what follows it is the text: 回她…, 那封邮件答复下….
	bareReply = lazy.Compile(`^(.*?(?:回复?(?:一?下)?(?:[他她]们?|对方)(?:一?下|一句)?|(?:[那这]封|邮件).{0,6}?(?:[回答]复|回)(?:一?下|一句|个)|[那这]封.{0,6}?[回答]复|回[个封](?:邮件|信)吧?))[\s，,]*(.+)$`)
	// afterMail is a statement right after the mail that it answers.
	afterMail = lazy.Compile(`(?i)^(.*\b(?:reply|respond|answer)\b.* e?-?mail),? ((?:yes|no|ok|sure|thanks|sorry|i|im|we)\b.*)$`)
	// afterName is a statement that a comma or a dash sets off from whom it answers.
	afterName = lazy.Compile(`(?i)^((?:\w+ ){0,3}(?:reply|respond|answer|write back|get back)(?: [\w'’@.]+){0,4}?)(?:,| [-–—]) ` +
		`((?:yes|yeah|yep|no(?:pe|,)|ok|okay|sure|thanks|thank you|sorry|i|im|ill|we|will|sounds|see you|count me|works|(?:that|it)(?:['’]?s| is| works))\b.*)$`)
	// notText begins words that describe a text or a mail, and dictate none.
	notText = lazy.Compile(`^(?:[的那这问吧]|一?下|邮件|[发昨刚上]..?的|[表道婉拒催]|感谢|客气|礼貌|用[英中]|抄送|所有人|全部)`)
	// passedOn is "tell her …", which needs no other verb.
	passedOn = lazy.Compile(`(?i)^(?:(?:ok|okay|great|good|then|just|pls|please|and)\W+|[好行那嗯的就你，,\s])*(?:tell (?:him|her|them)|let (?:him|her|them) know|[跟和][他她]们?说|告诉[他她])`)
	// describes follows a 说 that tells which mail is meant: 说退款的那封.
	describes = lazy.Compile(`^[^，,。\s]{0,10}的(?:那封|这封|邮件)`)
	copying   = lazy.Compile(`(?i)(?:[\s,，.。;；]*(?:\band |\bwith |并且?|同时|顺便|再)?)(?:\b(?:cc(?:'?ing)?\b|copy(?:ing)? in\b)|抄送给?)[\s:：]*` +
		`((?:[^\s,，。;；:：]+(?: and | & | )?){1,5}?)(?:[,，。;；]|\.?\s*$)`)
	everyone = lazy.Compile(`(?i)\b(?:reply|respond|answer)[ -](?:to )?(?:all|everyone|everybody)\b|回复?(?:所有人|全部|大家|全体)|全部回复|群回`)
	quoted   = lazy.Compile(`^["“「]([^"“”「」]+)["”」]$`)
)

// request is a message about an earlier mail, in its parts.
type request struct{ head, cc, body string }

// readRequest cuts a message into what tells the mail, who gets a copy, and the words that it dictates.
func readRequest(message string) request {
	r := request{head: message}
	for _, m := range dictation.FindAllStringSubmatchIndex(message, -1) {
		end := m[1]
		if start := max(m[2], m[4]); start >= 0 {
			end = start
		}
		if head := strings.ToLower(message[:m[0]]); !describes.MatchString(message[end:]) && !strings.HasSuffix(head, "cc") && !strings.HasSuffix(head, "抄送") {
			r.head, r.body = message[:m[0]], message[end:]
			break
		}
	}
	if m := bareReply.FindStringSubmatch(message); m != nil && r.body == "" && !notText.MatchString(m[2]) {
		r.head, r.body = m[1], m[2]
	}
	for _, after := range []*lazy.Regexp{afterMail, afterName} {
		if m := after.FindStringSubmatch(message); m != nil && r.body == "" {
			r.head, r.body = m[1], m[2]
		}
	}
	if m := copying.FindStringSubmatchIndex(r.head); m != nil {
		r.cc, r.head = r.head[m[2]:m[3]], r.head[:m[0]]+" "+r.head[m[1]:]
	} else if m := copying.FindStringSubmatchIndex(r.body); m != nil && m[1] == len(r.body) && setOff.MatchString(r.body[m[0]:]) {
		r.cc, r.body = r.body[m[2]:m[3]], r.body[:m[0]]
	}
	r.head, r.cc = strings.Trim(r.head, " ,，;；"), strings.Trim(r.cc, " .")
	r.body = quoted.ReplaceAllString(strings.TrimSpace(strings.TrimLeft(r.body, " ,，:：")), "$1")
	return r
}

// setOff tells "thanks, cc Kim" from "I will cc Kim".
var setOff = lazy.Compile(`^(?:\s*[,，.。;；]|\s+(?:and |抄送))`)

// extractReply reads a reply whose words are dictated.
func extractReply(message string) json.RawMessage {
	r := readRequest(message)
	if r.body != "" && passedOn.MatchString(message) {
		return tools.JSON(replyArgs{Cc: r.cc, Body: r.body})
	}
	if r.body == "" || !replyVerb.MatchString(r.head) {
		return nil
	}
	return tools.JSON(replyArgs{Which: r.head, Cc: r.cc, Body: r.body})
}

var replyOrder = lazy.Compile(`(?i)^(?:(?:ok|pls|please|can you|could you) )*(?:reply to|respond to|write back|get back to)\b|(?:邮件|[那这]封).*[回答]复|^(?:帮我)?回复?[他她]`)

// claimsReply reports an order to reply with its words, whatever those are about.
func claimsReply(message string, likeliest tools.Spec) bool {
	r := readRequest(message)
	return r.body != "" && replyOrder.MatchString(r.head) && likeliest.Name != "" && likeliest.Effect != tools.Local && likeliest.Name != draftName
}

var (
	verbs = lazy.Compile(`(?i)\b(?:reply|respond|answer|write back|get back|forward|fwd|pass|send)\b|回[复信]|答复|^回|回一?[下个封]|回$|` +
		`转[发给]|[转发](?:一下|一份|过去|出去)`)
	nextClause = lazy.Compile(`(?i)[,，;；]|\s(?:and|asking|thanking|to (?:ask|thank|confirm|accept|decline))\b|问问|问一下|问[他她]`)
)

// naming returns the words of a request that tell which mail it is about, given those that name recipients.
func naming(message string, people ...string) string {
	text := everyone.ReplaceAllString(readRequest(message).head, " ")
	for _, list := range people {
		text = words.Remove(text, strings.Split(list, ","))
	}
	// The clause with the verb tells the mail, unless it only points back: "the hotel receipt, forward it".
	clauses := nextClause.Split(text, -1)
	if i := slices.IndexFunc(clauses, verbs.MatchString); i > 0 {
		clauses = slices.Insert(clauses, 0, clauses[i])
	}
	for _, clause := range clauses {
		clause = verbs.ReplaceAllString(clause, " ")
		if places, rest := mailbox.Places(clause); len(places) > 0 || len(mailbox.Keywords(rest)) > 0 {
			return clause
		}
	}
	return verbs.ReplaceAllString(text, " ")
}

var (
	// The recipients follow the last "to" or 给, so that a sender's name before it still tells the mail.
	forwardTo   = lazy.Compile(`(?i)^(.*\b(?:forward|fwd)\b.*)\bto (.+?)(?:,? (?:please|pls|plz|thanks|thx|for me))*[.?]?$`)
	forwardToZh = lazy.Compile(`^(.*)(?:(?:转发?|发一份)一?下?[给到]|转发(.+)给)\s*(.+?)\s*(?:看看|看一?下|一?下|一份|吧|谢谢)*[。.]?$`)
	// In 给老周转过去 they stand before the verb.
	forwardForZh = lazy.Compile(`^(.*)给\s*([^给]+?)\s*(?:也)?转发?(?:过去|一?下|一份)?[吧。.]*$`)
	notPeople    = lazy.Compile(`(?i)\b(?:the|about|from|with|for|so)\b|[，。的]`)
)

// extractForward reads a forward whose recipients end the request, or stand just before its note.
func extractForward(message string) json.RawMessage {
	r := readRequest(message)
	a := forwardArgs{Cc: r.cc, Body: r.body}
	if m := forwardTo.FindStringSubmatch(r.head); m != nil {
		a.Which, a.To = m[1], m[2]
	} else if m := forwardToZh.FindStringSubmatch(r.head); m != nil {
		a.Which, a.To = m[1]+m[2], m[3]
	} else if m := forwardForZh.FindStringSubmatch(r.head); m != nil && m[2] != "我" {
		a.Which, a.To = m[1], m[2]
	}
	if a.To == "" || notPeople.MatchString(a.To) {
		return nil
	}
	return tools.JSON(a)
}
