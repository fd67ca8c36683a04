package inbox

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/tools"
)

const clauseEnd = `(?:\s+(?:about|regarding|from|and|that|in my|yet)\b|[,?!;，？]|$)`

var (
	senderPhrase = lazy.Compile(`(?i)\bfrom\s+(.+?)` + clauseEnd + `|\b(?:did|has|have|if|when|whether)\s+(.+?)\s+(?:e-?mail(?:ed|s)?|mail(?:ed|s)?|writ(?:e|es|ten)|sen[dt]s?|repl(?:y|ied|ies)|answer(?:ed|s)?|respond(?:ed|s)?|g[eo]t(?:ten)? back)\b` +
		`|来自(.+?)(?:的|[,，]|$)|([^,，]+?)(?:有没有|有)?(?:给我)?(?:发来|发的|发过|发了|发邮件|来信|来邮件|回信|回邮件|回我|回复我|回复了)`)
	topicPhrase = lazy.Compile(`(?i)["“「]([^"”」]+)["”」]|\b(?:about|regarding|mentioning|containing|titled|with the subject)\s+(.+?)` + clauseEnd + `|(?:关于|有关|提到|包含)(.+?)(?:的|[,，]|$)|([^,，]+?)(?:相关|有关)?的(?:未读|新)?邮件`)
	// answered asks whether somebody has written.
	answered = lazy.Compile(`(?i)(?:^|[,.] )(?:(?:hey|so|ok) )?(?:did|has|have) (?:[\w.'’@]+ ){1,3}(?:repl(?:y|ied)|respond(?:ed)?|e-?mail(?:ed)?|(?:g[eo]t(?:ten)?|writ(?:e|ten)) back)(?: (?:to )?(?:me|us|my e?-?mail))?(?: yet| back| today)*\W*$|` +
		`(?:回我|回复我?|回信|来信|[回来]邮件|给我发邮件)(?:邮件)?[了过]?(?:没有?|吗|么)[啊呀呢\s?？]*$`)
	byUs = lazy.Compile(`(?i)\b(?:did|have) (?:i|we|you|u)\b|^[我你](?:有没有|已经|刚才)?[回给帮]|帮我回|能|可以`)
	// whatOf asks what somebody wrote or wants.
	whatOf = lazy.Compile(`(?i)^(?:(?:and|so|ok) )?what(?:['’]?s| is| does| did| was) (.{2,30}?) (?:want|say|saying|ask|asking|need|write|after|one about)(?: for| about| from me| exactly)?\W*$|` +
		`^(.{2,12}?)(?:说|写|讲|问|找我|要|是)[了的有]?(?:啥|什么|干嘛)[事了呀啊呢\s?？]*$`)
	opening = lazy.Compile(`(?i)\b(?:open|read|show me|pull up|find) (?:the|that|my) .{0,40}(?:\be-?mail\b(?:$|[,.?]| from| about)|in my inbox)|(?:打开|点开|[翻找看查]).{0,16}(?:那封|的邮件)`)
	// neglected makes a time the one at which the person was away, and not the one at which mail came.
	neglected = lazy.Compile(`没(?:顾上|来得及|空|时间)看`)
	// arriving is "have I got mail", which has the form of "has Ann mailed".
	arriving = lazy.Compile(`(?i)^(?:i|we|you|any|anyone|anybody|someone|there|an?|new|got|some|unread)\b`)
)

// terms returns the words of a piece of a request that can be searched for.
func terms(text string) string {
	return strings.Join(mailbox.Keywords(without(text, "listing", "mail", "unread", "important", "invitations", "all", "searching")), " ")
}

// extractList reads a request that speaks of mail. Only words in the place of a sender or a topic are searched for.
func extractList(message string) json.RawMessage {
	if !says(message, "mail") && !says(message, "unread") && !answered.MatchString(message) {
		return nil
	}
	var args listArgs
	if _, before, phrase := mailbox.Period(message, time.Now()); phrase != "" && !neglected.MatchString(message) {
		args.When, message = strings.TrimSuffix(strings.TrimPrefix(phrase, "from "), "的"), strings.Replace(message, phrase, " , ", 1)
		if _, alone, _ := mailbox.Period(phrase, time.Now()); before.IsZero() && !alone.IsZero() {
			args.When = "since " + args.When
		}
	}
	rest := message
	if m := senderPhrase.FindStringSubmatchIndex(message); m != nil {
		for at := range slices.Chunk(m[2:], 2) {
			if at[0] >= 0 && (!arriving.MatchString(message[at[0]:at[1]]) || at[0] == m[2]) {
				args.From, rest = terms(message[at[0]:at[1]]), message[:at[0]]+" , "+message[at[1]:]
			}
		}
	}
	if m := topicPhrase.FindStringSubmatch(rest); m != nil {
		args.Words = terms(strings.Join(m[1:], ""))
	}
	if args.Words == "" && args.From == "" && says(message, "searching") {
		args.Words = terms(message)
	}
	searches := args.From+args.Words+args.When != ""
	switch {
	case says(message, "important"):
		args.Show = showImportant
	case says(message, "invitations"):
		args.Show = showInvitations
	case searches && says(message, "unread"):
		args.Show = showUnread
	case !searches && says(message, "recent") && !says(message, "unread"):
		args.Show = showAll
	}
	return tools.JSON(args)
}

// asksForAnswer reports "has Ann replied?", whose words are those of writing a reply.
func asksForAnswer(message string, likeliest tools.Spec) bool {
	return likeliest.Effect != tools.Local && answered.MatchString(message) && !byUs.MatchString(message)
}

// asksToOpen reports an order to open one mail, where what the mail is about has hidden that from the router.
func asksToOpen(message string, likeliest tools.Spec) bool {
	return likeliest.Name == "" && opening.MatchString(message)
}

func extractRead(message string) json.RawMessage {
	if places, _ := mailbox.Places(message); len(places) == 0 && !says(message, "mail") {
		return nil
	}
	return tools.JSON(readArgs{Which: message})
}

func extractTidy(message string) json.RawMessage {
	// "Delete the unread ones" deletes, and "unflag" is no "flag": the first that fits is meant.
	for _, action := range []string{"delete", "archive", "unflag", "flag", "unread", "read"} {
		if says(message, "do_"+action) {
			return tools.JSON(tidyArgs{Action: action, Which: flat(without(message, "do_"+action, "marking"))})
		}
	}
	return nil
}
