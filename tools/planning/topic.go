package planning

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

type topicArgs struct {
	Request string `json:"request,omitempty" kind:"id"`
	Topic   string `json:"topic,omitempty" kind:"piece" help:"what to research"`
}

type topic struct {
	Topic string `json:"topic"`
	Mail  bool   `json:"mail"`
	To    string `json:"to"`
	Path  string `json:"path"`
}

var (
	saving = pattern(`(?:\b(?:and|then|also)\s+)*\b(?:(?:save|store|put|keep|write) (?:it|that|the \w+)|save)(?: (?:to|as|in|into) (?:an? )?(?:file(?: (?:called|named))?\b)?\s*([\pL\d_-]+\.(?:md|txt))?|(?:[.,;]|$))`,
		`(?:并且?|然后|再)*(?:保存|存|写)(?:[到为成进入在]一?个?\s*(?:文件[里中]?|([\pL\d_-]+\.(?:md|txt)))|下来|起来)`)
	researching = pattern(
		`^(?:i(?: need| want| would like|'d like) |give me |get me |write(?: me)?(?: up)? |prepare |put together |compile |draft |make(?: me)? |do |run )?(?:an? |some |a bit of )?(?:(?:short|quick|little|brief|sourced|cited|one-page|proper|background|research) )*(?:research|brief(?:ing)?|report|overview|summary|primer|deep dive|write-?up|rundown|backgrounder|digging|memo)(?: me)?(?: (?:on|about|of|into|for))?\b`,
		`^(?:look|dig|read up|investigate|study|find out|get me up to speed)(?: (?:into|on|about))?\b`,
		`^(?:我想要?|我要|我需要)?(?:上网|网上)?(?:深入|好好|简单|系统)?(?:调研|研究|调查|了解|梳理|[查搜]集?(?:一?下|些|点)?资料|[写做出来]|整理|汇总)(?:一下|下|一?[份个篇])?(?:关于|有关)?`)
	sourcing = pattern(`[,;]?\s*(?:\b(?:and|then)\s+)?\b(?:with|citing|cite|include|including|list)\s+(?:(?:the|your|some|numbered|a few) )?(?:sources|references|citations|links)\b`,
		`[,;]?\s*\b(?:and |then )*(?:write|give|send|make|put together)(?: me)?(?: up)? (?:an? |the )(?:\w+ )?(?:brief(?:ing)?|summary|report|overview|write-?up|memo)\b`, `[,;]?\s*\b(?:and |then )+(?:summari[sz]e(?: it| what you find)?|sum it up|write it up|brief me)\b`, `\b(?:for me|please|thanks)\b`,
		`[，,]?(?:并且?|要|需要|记得)?(?:附上?|带上?|注明|列出|标明|给出|有)(?:参考)?(?:来源|出处|链接|资料|文献)的?`, `[，,]?(?:并且?|然后|再)?(?:给我)?(?:写|出|整理|做|总结)成?一?[份个篇](?:简[短单]的?)?(?:简报|报告|综述|总结|摘要|小结)(?:给我)?`, `的?(?:调研|研究)?(?:简报|报告|综述|调研)$`)
	common = pattern(`^(?:the|and|for|are|what|how|why|does|with|that|this|from|about|was|were|has|have|can|its|their|which|also)$`)
)

func (o Options) topicTool() tools.Tool {
	return tools.New(tools.Definition[topicArgs, topic]{
		Spec: hidden("read_topic", "Read what is to be researched, and where the brief is to go."),
		Prepare: func(_ context.Context, _ tools.Call, a topicArgs) (topic, error) {
			t := topicOf(words.Clip(a.Request, maxRequest))
			if t.Topic = words.Clip(cmp.Or(tidy(a.Topic), t.Topic), 200); len(words.Terms(t.Topic)) == 0 {
				return t, &tools.Error{Code: tools.Missing, Param: "topic", Hint: "ask what is to be researched"}
			}
			if t.Path == "." {
				terms := words.Terms(t.Topic)
				if t.Path = strings.Join(terms[:min(len(terms), 6)], "-"); words.HasHan(t.Topic) {
					t.Path = strings.Join(terms[:min(len(terms), 16)], "")
				}
				t.Path += ".md"
			}
			return t, nil
		},
		Run: asData[topic],
	})
}

// sendsIt tells "…and mail it to Kim" from a topic such as "how to send money to Peru".
var sendsIt = pattern(`(?:,|\b(?:and|then|also))\s+(?:e-?mail|mail|send|forward|share)\b`, `^(?:e-?mail|mail|send) `, `[.;] (?:e-?mail|mail|send)\b`, `发给|发到|发我|发送|发邮件|邮件给`)

// topicOf takes what is addressed to Nod out of a request. A Path of "." asks for a file, and gives no name.
func topicOf(request string) topic {
	var t topic
	if m := saving.FindStringSubmatch(request); m != nil && (m[1]+m[2] != "" || !strings.HasSuffix(m[0], " ")) {
		t.Path, request = cmp.Or(m[1]+m[2], "."), strings.Replace(request, m[0], ",", 1)
	}
	if found := sendsIt.FindAllStringIndex(request, -1); found != nil {
		from := found[len(found)-1][0]
		wish := mailWishOf(tidy(request[from:]))
		// "Send me" means here, in the chat.
		byMail := strings.Contains(strings.ToLower(request[from:]), "mail") || strings.Contains(request, "邮") || !slices.Equal(wish.to, []string{"me"})
		if wish.asked && from > 0 {
			t.Mail, t.To, request = byMail, strings.Join(wish.to, ", "), without(request[:from], danglingJoint)
		} else if wish.asked {
			t.Mail, t.To, request = byMail, strings.Join(wish.to, ", "), without(request, leadingMail)
		}
	}
	if !t.Mail {
		t.To = ""
	}
	t.Topic = without(tidy(request), polite, sourcing, researching, sourcing, askedLast, danglingJoint)
	return t
}

var (
	danglingJoint = pattern(`(?:[\s,，]|\b(?:and|then)\b|并且?|然后|再|用?邮件|把?结果|[写做弄]完|[写做弄]好后?)+$`, `^(?:on|about|关于)\s*`)
	// Chinese often names the topic first.
	askedLast   = pattern(`(?:这个?(?:方向|话题|问题|领域|主题|事))?[，,]?(?:你|请|麻烦)?(?:(?:帮我|给我|帮忙)(?:做个|好好)?(?:调研|研究|了解|查)+(?:一?下)?|(?:调研|研究)一?下)吧?$`)
	leadingMail = pattern(`^(?:e-?mail|mail|send) \S+ `)
)
