package when

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// followUps lists an earlier phrase, a whole message after it, and the result.
const followUps = `
at 3 | make it 4 | 03-08 16:00
at 3 | no, make it 4 | 03-08 16:00
at 3 | make it 4.30 | 03-08 16:30
at 3 | 4 not 3 | 03-08 16:00
at 3 | move it from 3 to 5 | 03-08 17:00
at 3 | actually tmrw | 03-09 15:00
at 3 | same time tomorrow | 03-09 15:00
at 3 | an hour later | 03-08 16:00
at 3 | 30 min earlier | 03-08 14:30
at 3 | push it back 15 mins | 03-08 15:15
at 3 | again in 1h | 03-08 10:10
at 3 | snooze 10m | 03-08 09:20
at 3 | friday too | unknown
at 3 | make it daily | 03-08 15:00 DAILY
tmrw 7am | sorry i meant pm | 03-09 19:00
tmrw 7am | make it 8 | 03-09 08:00
tmrw 8pm | make it 9 | 03-09 21:00
tmrw 8pm | friday at 9 instead | 03-12 21:00
fri 2-3pm | make it 4 | 03-12 16:00/03-12 17:00
fri 2pm | next week instead | 03-19 14:00
thu 1pm | do it, weekly | 03-11 13:00 WEEKLY;BYDAY=TH
thu 1pm | weekly | 03-11 13:00 WEEKLY;BYDAY=TH
every weekday 9:30 | skip fridays | 03-08 09:30 WEEKLY;BYDAY=MO,TU,WE,TH
every weekday 9:30 | not on mondays | 03-09 09:30 WEEKLY;BYDAY=TU,WE,TH,FR
every weekday 9:30 | make it 10 | 03-08 10:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR
every weekday 9:30 | also saturdays | 03-08 09:30 WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA
every weekday 9:30 | weekends too | 03-08 09:30 WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU
every weekday 9:30 | only mon and wed | 03-08 09:30 WEEKLY;BYDAY=MO,WE
mondays 8am | and thursdays | 03-11 08:00 WEEKLY;BYDAY=MO,TH
every day 8pm | weekdays only | 03-08 20:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR
every day 8pm | only until friday | 03-08 20:00 DAILY;UNTIL=20270312T155959Z
every day 8pm | just once | 03-08 20:00
every 20 min | make it 30 min | 03-08 09:40 MINUTELY;INTERVAL=30
fridays 5pm | skip fridays | impossible
下午3点 | 改成4点 | 03-08 16:00
下午3点 | 3点改成5点半吧 | 03-08 17:30
下午3点 | 在开会 半小时后 | 03-08 09:40
下午3点 | 推迟半小时 | 03-08 15:30
下午3点 | 提前十分钟 | 03-08 14:50
下午3点 | 改到明天 | 03-09 15:00
下午3点 | 不是今天，是周四 | 03-11 15:00
明早8点 | 改成晚上 | 03-09 20:00
明早7点 | 是晚上不是早上 | 03-09 19:00
明早8点 | 以后每天都这样 | 03-09 08:00 DAILY
工作日早上7点半 | 周五不用 | 03-09 07:30 WEEKLY;BYDAY=MO,TU,WE,TH
工作日早上7点半 | 周五就不用了 | 03-09 07:30 WEEKLY;BYDAY=MO,TU,WE,TH
工作日早上7点半 | 周六也要 | 03-09 07:30 WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA
工作日早上7点半 | 改成8点 | 03-09 08:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR
每天早上7点 | 周末别提醒 | 03-09 07:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR
每月5号 | 改成15号 | 03-15 09:00 MONTHLY;BYMONTHDAY=15
mondays 8am starting 1 april | make it thursday | 04-08 08:00 WEEKLY;BYDAY=TH
每月10号 | 改成15号 | 03-15 09:00 MONTHLY;BYMONTHDAY=15`

func TestFollowUps(t *testing.T) {
	now := monday(t)
	for _, row := range rows(followUps) {
		earlier, err := Parse(row[0], now)
		require.NoError(t, err)
		span, ok := FindRevision(row[1], now)
		if assert.True(t, ok && !span.Unclear, "%q: %+v", row[1], span) {
			assert.Equal(t, row[2], brief(Revise(span.Text, earlier, now)), "%q after %q", row[1], row[0])
		}
	}
}

func TestWhatDoesNotReplaceTheTimeIsUnclear(t *testing.T) {
	for _, text := range []string{"skip tomorrow", "skip this friday", "明天不用", "这周四不去了", "跳过明天", "also at 5pm", "5pm too", "in 10"} {
		span, ok := FindRevision(text, monday(t))
		assert.True(t, ok && span.Unclear, "%q: %+v", text, span)
	}
}

func TestChatterIsNoRevision(t *testing.T) {
	for _, text := range []string{"lol finally", "thanks, i am done", "the second one", "add 2 eggs", "客气点", "好的 等一下"} {
		span, ok := FindRevision(text, monday(t))
		assert.False(t, ok, "%q: %+v", text, span)
	}
}
