package when

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// messages lists what Find returns, joined by " + ". A "?" marks an unclear span.
//
//nolint:misspell // as people type
const messages = `
remnd me at 3 to call teh dentist | at 3
remind me 4pm re my doctors appt, dont tell anyone | 4pm
every weekday 9:30 post standup prompt here | every weekday 9:30
in 20 min: oven | in 20 min
every 20 min: stretch | every 20 min
am i free fri? book 2pm w alice and mail her | fri + 2pm
pause everything til the 22nd except the site checks | til the 22nd
check example.org every 10m, yell if down. html report to me fridays | every 10m + fridays
remind me tmrw at 8 to buy 3 eggs | tmrw at 8
remind me tomorroe at 8 to call mum | tomorroe at 8
remind me to take 2 pills at 9pm | at 9pm
remind me to pay rent on the 1st | on the 1st
im away 22-26 March, block it | 22-26 March
whats on next week | on next week
wake me at 6.30 tomorrow | at 6.30 tomorrow
dinner near sanlitun, 4 ppl |
i sat in the sun, may i go now |
send the weekly report to room 12 |
upgrade to version 3.12 for $5 a month |
open https://example.org/2027/03/12 and mail tomorrow@example.org |
can i borrow the monkey, it is mighty |
summarise the second one |
remind me in a few days | ?in a few days
call at 3 or 4 tomorrow | ?at 3 or 4 tomorrow
remind me friday after lunch | ?friday after lunch
remind me at 25:00 to sleep | ?at 25:00
明天要是下雨提醒我带伞 | 明天
明早8点叫我交材料 | 明早8点
周五下午三点开会 | 周五下午三点
3分钟后叫我 | 3分钟后
今晚八点提醒我倒垃圾 | 今晚八点
工作日早上7点半发我天气日程和重要邮件 | 工作日早上7点半
我妈生日农历八月初三 每年提前三天提醒 | 农历八月初三 每年提前三天
下周去伦敦 提醒按那边时间 | 下周
3月15号到20号出差 | 3月15号到20号
这周四健身不去了 | 这周四
上个月钱都花哪了 | 上个月
帮我看一下周五有没有空 | 周五
周五一起吃饭 | 周五
周日天气怎么样 | 周日
明天下午3点一起开会 | 明天下午3点
每天晚上十点提醒我吃两片药 | 每天晚上十点
提醒我明天十点十分给3号楼送货 | 明天十点十分
明后天天气咋样 | 明后天
跟他说明天不去了 | 明天
说明下午的安排 | 下午的
下周一起吃饭 | 下周
下周一起每天8点跑步 | 下周一起每天8点
五一下午三点出发 | 五一下午三点
最近三天天气 | ?最近三天
快一点，我有三点建议 |
这个十分重要 |
第二封回一下 |
低于1500叫我 |
过几天提醒我 | ?过几天
明天三四点提醒我 | ?明天三四点`

func TestFind(t *testing.T) {
	for _, row := range rows(messages) {
		var found []string
		for _, span := range Find(row[0], monday(t)) {
			if span.Unclear {
				span.Text = "?" + span.Text
			}
			found = append(found, span.Text)
		}
		assert.Equal(t, row[1], strings.Join(found, " + "), "%q", row[0])
	}
}

func TestFindReadsALongMessageToItsEnd(t *testing.T) {
	spans := Find(strings.Repeat("call the bank tomorrow at 3pm, then rest. ", 100), monday(t))
	assert.Len(t, spans, 100)
	for _, span := range spans {
		assert.Equal(t, "tomorrow at 3pm", span.Text)
	}
}
