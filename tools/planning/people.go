package planning

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const recipientsName = "choose_recipients"

var (
	// mailing finds the words that ask for a mail, and in them who is to get it.
	mailing = pattern(
		`(?:\b(?:and|then|also)\s+)*\b(?:e-?mail|mail|send|forward|circulate|share)\s+(?:(?:\S+\s+){0,5}?(?:to|with)\s+(.+?)|(me|us|everyone|everybody|\S+@\S+|(?-i:\p{Lu}\pL+(?:(?:,| and) \p{Lu}\pL+)*))(?:\s+(?:the|an?|what)\b.*?)?|(?:it|them|that|this|out|the \w+)(?: out| round| around)?)(?:[.;:!?](?:\s|$)|,? (?:and|then) (?:save|set|remind)\b|$)`,
		`(?:并且?|然后|再|顺便)*(?:[用发写]?[封个]?邮件)?(?:(?:发送?|转发|抄送|同步)(?:一?[封个份])?(?:邮件)?[给到至]|邮件给)\s*([^，。；：！？\n]+)`,
		`发(我)(?:的?邮箱|一份)?`,
		`(?:并且?|然后|再|顺便)*给([^，。；：！？\n给]{1,40}?)发(?:一?[封个份])?(?:邮件|过去|一?份)`,
		`(?:并且?|然后|再|顺便)*(?:发(?:一?[封个])?邮件|发出去|群发)`)
	noMail   = pattern(`\b(?:no|without|skip(?: the)?|don['’]?t|do not|no need to|not)\s+(?:an? )?(?:e-?mail|mail|send|invit)\w*(?: (?:it|them|anyone|anything|needed))?`, `(?:不用|不要|别|不必|不需要|无需|不)(?:发(?:邮件|邀请)?|邮件|邀请)了?`)
	refusal  = pattern(`^(?:no|nope|nah|nobody|no one|none|skip|not now|never ?mind)(?:,? thanks?(?: you)?)?$`, `^(?:不|不用了?|不了|算了|先不)(?:，?谢谢)?$`)
	everyone = pattern(`^(?:the |all (?:of )?(?:the )?)?(?:every(?:one|body)(?: \w+)*|all|them|us|team|group|attendees|participants|owners)$`, `^(?:大家|所有人|每个人|全组|团队|他们|各?位?负责人|(?:所有)?(?:参会|与会)的?(?:人员?|同事|者))$`)
	myself   = pattern(`^(?:me|myself|my (?:own )?(?:inbox|e-?mail|mail)|我|我自己|自己|我的?邮箱)$`)
	listMark = pattern(`\s*(?:[,，、&+/]|\band\b|以及|还有|[和跟与及])\s*`)
	trailing = pattern(`\s+(?:please|pls|thanks|afterwards|too|as well|by e?-?mail|when\b.*)$`, `(?:一下|一份|吧|谢谢|的邮箱)+$`)
	nameLike = lazy.Compile(`^@?(?:\p{Han}{1,5}|\p{Latin}[\p{Latin}.'’-]*(?: \p{Latin}[\p{Latin}.'’-]*){0,2})$`)
)

// namesIn returns the people in a list such as "Ann, bo@example.org and me".
func namesIn(list string) []string {
	var names []string
	for _, entry := range listMark.Split(list, -1) {
		addresses := words.Addresses(entry)
		for _, address := range addresses {
			names = append(names, address.Text)
		}
		switch entry = without(tidy(entry), trailing); {
		case len(addresses) > 0:
		case myself.MatchString(entry):
			names = append(names, "me")
		case nameLike.MatchString(entry):
			names = append(names, strings.TrimPrefix(entry, "@"))
		}
	}
	return names
}

// mailWish is what a request says about mail.
type mailWish struct {
	asked, refused, toAll bool
	to                    []string
	// rest is the request without those words.
	rest string
}

func mailWishOf(request string) mailWish {
	if noMail.MatchString(request) {
		return mailWish{refused: true, rest: without(request, noMail)}
	}
	w := mailWish{rest: request}
	found := mailing.FindAllStringSubmatch(request, -1)
	if found == nil {
		return w
	}
	m := found[len(found)-1]
	w.asked, w.rest = true, tidy(strings.Replace(request, m[0], " ", 1))
	for _, name := range namesIn(strings.Join(m[1:], "")) {
		if everyone.MatchString(name) {
			w.toAll = true
		} else {
			w.to = append(w.to, name)
		}
	}
	_, after, _ := strings.Cut(request, m[0])
	for _, address := range words.Addresses(m[0] + after) {
		if !slices.Contains(w.to, address.Text) {
			w.to, w.rest = append(w.to, address.Text), tidy(cutOut(w.rest, address.Text))
		}
	}
	return w
}

type recipientArgs struct {
	To string `json:"to,omitempty" kind:"address" help:"who gets the mail"`
	// Others are the people whom the text itself names.
	Others string `json:"others,omitempty" kind:"id"`
}

func declines(answer string) bool {
	return noMail.MatchString(answer) || refusal.MatchString(tidy(answer))
}

func (o Options) recipientsTool() tools.Tool {
	spec := hidden(recipientsName, "Ask who is to get a mail, if anybody.")
	// "No mail" and "everyone" answer the question as a name does.
	spec.Known = func(ctx context.Context, c tools.Caller, text string) []string {
		if answer := tidy(text); len(words.Terms(text)) <= 6 && declines(text) || everyone.MatchString(answer) || myself.MatchString(answer) {
			return []string{answer}
		}
		return o.Known(ctx, c, text)
	}
	return tools.New(tools.Definition[recipientArgs, recipientArgs]{
		Spec: spec,
		Prepare: func(_ context.Context, call tools.Call, a recipientArgs) (recipientArgs, error) {
			switch {
			case declines(a.To):
				return recipientArgs{}, nil
			case everyone.MatchString(a.To) && a.Others != "":
				return recipientArgs{To: a.Others}, nil
			case a.To != "" && !everyone.MatchString(a.To):
				return a, nil
			}
			offer := func(label, to string) tools.Button {
				return tools.Button{Label: label, Request: tools.Ask(recipientsName, recipientArgs{To: to})}
			}
			choices := []tools.Button{offer(call.Lang.T("choose_recipients.none"), "no mail")}
			if a.Others != "" {
				choices = slices.Insert(choices, 0, offer(words.Clip(a.Others, 40), a.Others))
			}
			return a, &tools.Error{Code: tools.Missing, Param: "to", Choices: choices, Hint: "ask who is to get the mail"}
		},
		Run: func(_ context.Context, call tools.Call, a recipientArgs) (tools.Result, error) {
			if a.To == "" {
				return tools.Result{Card: call.Lang.T("choose_recipients.not_sent"), Data: tools.JSON(map[string]string{"to": ""})}, nil
			}
			return tools.Result{Quiet: true, Data: tools.JSON(a)}, nil
		},
	})
}
