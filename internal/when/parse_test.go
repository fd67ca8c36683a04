package when

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func checkPhrases(t *testing.T, now time.Time, table string) {
	t.Helper()
	for _, row := range rows(table) {
		assert.Equal(t, row[1], brief(Parse(row[0], now)), "%q", row[0])
	}
}

//nolint:misspell // as people type
const englishTimes = `
at 3 | 03-08 15:00
at 9 | 03-08 21:00
at 10 | 03-08 10:00
4pm | 03-08 16:00
@ 5ish | 03-08 17:00
730am | 03-09 07:30
at 4.30 | 03-08 16:30
1530 | 03-08 15:30
1530hrs | 03-08 15:30
at 15h30 | 03-08 15:30
half 3 | 03-08 15:30
quarter to 5 | 03-08 16:45
noon tmrw | 03-09 12:00
tmrw 8am | 03-09 08:00
TMRW AT 3 | 03-09 15:00
tmrw morn | 03-09 06:00/03-09 12:00
tomorrow mornign at 7 | 03-09 07:00
tomorow nite | 03-09 18:00/03-10
tomorroe 9am | 03-09 09:00
tommorow at 6 in the evening | 03-09 18:00
2mrw 10am | 03-09 10:00
tonite at 11 | 03-08 23:00
tonigth at 8 | 03-08 20:00
tonight at 1 | 03-09 01:00
midnight tonight | 03-09
later today at 4 | 03-08 16:00
this evening around 7 | 03-08 19:00
firday 2pm | 03-12 14:00
febuary 3 | 2028-02-03/2028-02-04
fri 2pm | 03-12 14:00
thrusday 5pm | 03-11 17:00
wedensday at noon | 03-10 12:00
saterday morning | 03-13 06:00/03-13 12:00
next tues at 10:15 | 03-16 10:15
mon 8am | 03-15 08:00
friday next week | 03-19/03-20
a week tomorrow | 03-16/03-17
a week from friday | 03-19/03-20
day after tmrw 9am | 03-10 09:00
on the 15th at 6pm | 03-15 18:00
the 1st | 04-01/04-02
mar 20th 7:45 pm | 03-20 19:45
20 march 2028 | 2028-03-20/2028-03-21
feb 29 | 2028-02-29/2028-03-01
end of month | 03-31/04-01
last friday of the month | 03-26/03-27
first monday in april at 9 | 04-05 09:00
3 days before christmas | 12-22/12-23
easter monday | 03-29/03-30
in 20 min | 03-08 09:30
in20min | 03-08 09:30
in 5m | 03-08 09:15
in 90 secs | 03-08 09:11:30
in half an hour | 03-08 09:40
in an hr and a half | 03-08 10:40
in 1h30 | 03-08 10:40
in 2h 15m | 03-08 11:25
in 1.5 hours | 03-08 10:40
in 10 minuets | 03-08 09:20
in a couple hours | 03-08 11:10
in 3 days at 5pm | 03-11 17:00
in 2 wks | 03-22/03-23
in 5 business days | 03-15/03-16
10 mins before 3pm | 03-08 14:50
9am london time | 03-08 17:00
thu 09:00 Europe/Berlin | 03-11 16:00
3pm ET tomorrow | 03-09 04:00`

const chineseTimes = `
周五下午三点 | 03-12 15:00
3分钟后 | 03-08 09:13
半小时后 | 03-08 09:40
半个钟头以后 | 03-08 09:40
一个半小时后 | 03-08 10:40
过十分钟 | 03-08 09:20
俩小时后 | 03-08 11:10
1小时20分钟后 | 03-08 10:30
10min后 | 03-08 09:20
今晚八点 | 03-08 20:00
今晚12点 | 03-09
明早7点 | 03-09 07:00
明天早上7点半 | 03-09 07:30
明天下午3：30 | 03-09 15:30
明天中午1点 | 03-09 13:00
明晚十点一刻 | 03-09 22:15
明天凌晨2点 | 03-09 02:00
明上午十点 | 03-09 10:00
今下午4点 | 03-08 16:00
后天上午10点20 | 03-10 10:20
後天晚上８點 | 03-10 20:00
大后天 | 03-11/03-12
三点差五分 | 03-08 14:55
两点零五 | 03-08 14:05
下周三 | 03-17/03-18
下下周一早上9点 | 03-22 09:00
这周四 | 03-11/03-12
礼拜天晚上 | 03-14 18:00/03-15
周六早8点 | 03-13 08:00
周5下午2点 | 03-12 14:00
周五3点 | 03-12 15:00
下个月5号 | 04-05/04-06
15号下午两点 | 03-15 14:00
3月20日（周六）晚上7点 | 03-20 19:00
三月十五 | 03-15/03-16
月底 | 03-31/04-01
月底前一天 | 03-30/03-31
三天后上午9点 | 03-11 09:00
明年1月1号 | 2028-01-01/2028-01-02
农历八月初三 | 09-03/09-04
中秋节 | 09-15/09-16
端午节前一天 | 06-08/06-09
除夕 | 2028-01-25/2028-01-26
清明 | 04-05/04-06
明天3pm | 03-09 15:00
伦敦时间上午9点 | 03-08 17:00
明天下午3点吧 | 03-09 15:00`

const ranges = `
next week | 03-15/03-22
this weekend | 03-13/03-15
this wknd | 03-13/03-15
next month | 04-01/05-01
til the 22nd | 03-08 09:10/03-22
until friday 5pm | 03-08 09:10/03-12 17:00
22-26 March | 03-22/03-27
march 22 to 26 | 03-22/03-27
22nd-26th mar 2028 | 2028-03-22/2028-03-27
from 30 march to 2 april | 03-30/04-03
dec 28 - jan 3 | 12-28/2028-01-04
28 dec to 3 jan 2029 | 2028-12-28/2029-01-04
wed to fri | 03-10/03-13
tmrw 2-4pm | 03-09 14:00/03-09 16:00
fri 11-1 | 03-12 11:00/03-12 13:00
fri 10pm-2am | 03-12 22:00/03-13 02:00
thursday 2pm for 45 min | 03-11 14:00/03-11 14:45
between 2 and 3 tomorrow | 03-09 14:00/03-09 15:00
the week | 03-08/03-15
the week ahead | 03-08/03-15
next 3 days | 03-08/03-11
rest of the week | 03-08/03-15
rest of today | 03-08/03-09
tomorrow all day | 03-09/03-10
3月15号到20号 | 03-15/03-21
3月15-20日 | 03-15/03-21
下周 | 03-15/03-22
下周一到周三 | 03-15/03-18
下周末 | 03-20/03-22
明天下午2点到4点 | 03-09 14:00/03-09 16:00
明天9点~11点半 | 03-09 09:00/03-09 11:30
明天下午2-4点 | 03-09 14:00/03-09 16:00
未来三天 | 03-08/03-11
明后天 | 03-09/03-11
明天全天 | 03-09/03-10
2027-03-12 | 03-12/03-13
2027-03-12 15:00 | 03-12 15:00
2027-03-12 10:00 | 03-12 10:00
2027-03-12T15:00 | 03-12 15:00
2027-03-12T03:00:00Z | 03-12 11:00
2027-03-12T15:00:00.000+01:00 | 03-12 22:00
2027-03-12T15:00:00-05:00 | 03-13 04:00
15:00 | 03-08 15:00
08:30 | 03-09 08:30
2027-03-15/2027-03-20 | 03-15/03-21
2027-03-12T14:00/2027-03-12T15:30 | 03-12 14:00/03-12 15:30
2027-03-12T14:00:00+08:00/2027-03-12T16:00:00+08:00 | 03-12 14:00/03-12 16:00
2027-03-12T14:00/15:00 | 03-12 14:00/03-12 15:00
14:00/15:00 | 03-08 14:00/03-08 15:00`

const repeats = `
every day 8pm | 03-08 20:00 DAILY
every 20 min | 03-08 09:30 MINUTELY;INTERVAL=20
every 10m | 03-08 09:20 MINUTELY;INTERVAL=10
every half hour | 03-08 09:40 MINUTELY;INTERVAL=30
every hour on the hour | 03-08 10:00 HOURLY
every 2 hours from 9 to 5 | 03-08 11:00 DAILY;BYHOUR=9,11,13,15,17;BYMINUTE=0
every weekday 9:30 | 03-08 09:30 WEEKLY;BYDAY=MO,TU,WE,TH,FR
mon-fri 8am | 03-09 08:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR
evry day at 7 | 03-09 07:00 DAILY
everyday at 9am and 9pm | 03-08 21:00 DAILY;BYHOUR=9,21;BYMINUTE=0
twice a day at 8 and 8 | 03-08 20:00 DAILY;BYHOUR=8,20;BYMINUTE=0
every night at 10 | 03-08 22:00 DAILY
every morning | 03-09 08:00 DAILY
fridays | 03-12 09:00 WEEKLY;BYDAY=FR
every other Tuesday | 03-09 09:00 WEEKLY;INTERVAL=2;BYDAY=TU
every mon wed fri 6pm | 03-08 18:00 WEEKLY;BYDAY=MO,WE,FR
every tue & thu at 7pm | 03-09 19:00 WEEKLY;BYDAY=TU,TH
every day except sunday at 8am | 03-09 08:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA
every 3 days starting tomorrow | 03-09 09:00 DAILY;INTERVAL=3
daily at 8pm until friday | 03-08 20:00 DAILY;UNTIL=20270312T155959Z
daily at 8pm for 5 days | 03-08 20:00 DAILY;UNTIL=20270313T115959Z
1st of every month | 04-01 09:00 MONTHLY;BYMONTHDAY=1
monthly on the 15th at noon | 03-15 12:00 MONTHLY;BYMONTHDAY=15
last day of every month | 03-31 09:00 MONTHLY;BYMONTHDAY=-1
first monday of each month 10am | 04-05 10:00 MONTHLY;BYDAY=1MO
last working day of every month | 03-31 09:00 MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1
every year on june 5 | 06-05 09:00 YEARLY;BYMONTH=6;BYMONTHDAY=5
工作日早上7点半 | 03-09 07:30 WEEKLY;BYDAY=MO,TU,WE,TH,FR
工作日 | 03-09 09:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR
周一到周五每天早上8点 | 03-09 08:00 WEEKLY;BYDAY=MO,TU,WE,TH,FR
每天晚上10点 | 03-08 22:00 DAILY
每天早上8点和晚上8点 | 03-08 20:00 DAILY;BYHOUR=8,20;BYMINUTE=0
每天早晚8点 | 03-08 20:00 DAILY;BYHOUR=8,20;BYMINUTE=0
每周四晚上7点 | 03-11 19:00 WEEKLY;BYDAY=TH
每周一三五早上6点半 | 03-10 06:30 WEEKLY;BYDAY=MO,WE,FR
每两周的周五 | 03-12 09:00 WEEKLY;INTERVAL=2;BYDAY=FR
隔周周二 | 03-09 09:00 WEEKLY;INTERVAL=2;BYDAY=TU
每天9点到12点每小时 | 03-08 10:00 DAILY;BYHOUR=9,10,11,12;BYMINUTE=0
每隔一小时 | 03-08 10:10 HOURLY
每隔两小时 | 03-08 11:10 HOURLY;INTERVAL=2
每半小时 | 03-08 09:40 MINUTELY;INTERVAL=30
每月最后一天 | 03-31 09:00 MONTHLY;BYMONTHDAY=-1
每个月10号上午10点 | 03-10 10:00 MONTHLY;BYMONTHDAY=10
每月1号和15号 | 03-15 09:00 MONTHLY;BYMONTHDAY=1,15
每月最后一个周五 | 03-26 09:00 MONTHLY;BYDAY=-1FR
每年5月20日 | 05-20 09:00 YEARLY;BYMONTH=5;BYMONTHDAY=20
从明天开始每天早上7点 | 03-09 07:00 DAILY
农历八月初三 每年提前三天 | 08-31 09:00 RSCALE=CHINESE;YEARLY;BYMONTH=8;BYMONTHDAY=3`

const refusals = `
banana | unknown
soon | unknown
in a few days | unknown
after lunch | unknown
tomorrow at 3 sharpish banana | unknown
every third blue moon | unknown
monday or tuesday | unknown
3pm 4pm | unknown
3pm CST | unknown
twice a week | unknown
next week at 3 | unknown
in 0 min | unknown
in 5 | unknown
two fridays | unknown
4 weekdays ago tomorrow | unknown
at 25:00 | impossible
at 9:75 | impossible
feb 30 | impossible
2027-13-01 | impossible
friday 13 march | impossible
every april 31 | impossible
过几天 | unknown
下班后 | unknown
三四点 | unknown
十一下午 | unknown
三四个小时后 | unknown
七八点 | unknown
两三天后 | unknown
2月30号 | impossible
早上15点 | impossible`

func TestEnglishTimes(t *testing.T)  { checkPhrases(t, monday(t), englishTimes) }
func TestChineseTimes(t *testing.T)  { checkPhrases(t, monday(t), chineseTimes) }
func TestRanges(t *testing.T)        { checkPhrases(t, monday(t), ranges) }
func TestRepeats(t *testing.T)       { checkPhrases(t, monday(t), repeats) }
func TestWhatIsRefused(t *testing.T) { checkPhrases(t, monday(t), refusals) }

func TestAfterMidnightTomorrowMorningIsThisMorning(t *testing.T) {
	now := local(t, "Asia/Shanghai", "03-10 00:20")
	checkPhrases(t, now, `
		明早8点 | 03-10 08:00
		tomorrow at 7 | 03-10 07:00
		明天下午3点 | 03-11 15:00
		tonight at 2 | 03-10 02:00
		at 1 | 03-10 01:00
		at 3 | 03-10 15:00`)
	r, err := Parse("明早8点", now)
	require.NoError(t, err)
	assert.True(t, r.SmallHours)
}

func TestDatesInFiguresAreSettledOrRefused(t *testing.T) {
	everywhere := `
		3-7-2027 | unknown
		3.7.27 | unknown
		4.22 | unknown
		friday 3-12 | unknown
		at 4.22 | 03-08 16:22
		25/3 | 03-25/03-26
		3/25 | 03-25/03-26
		25.3.2027 | 03-25/03-26
		5/5 | 05-05/05-06
		fri 12/3 2pm | 03-12 14:00
		sat 3/4 | 04-03/04-04
		thu 4/1 | 04-01/04-02
		4.5号 | 04-05/04-06
		20270405 | 04-05/04-06`
	beijing, london := monday(t), local(t, "Europe/London", "03-08 09:10")
	checkPhrases(t, beijing, everywhere+`
		4/5 | 04-05/04-06
		until 4/5 | 03-08 09:10/04-05`)
	checkPhrases(t, london, everywhere+`
		4/5 | unknown
		until 4/5 | unknown`)
}

func TestEmptyAndHugePhrasesAreRefused(t *testing.T) {
	for _, phrase := range []string{"", " ", "?!", "\xff", strings.Repeat("tomorrow ", 1000)} {
		assert.Equal(t, "unknown", brief(Parse(phrase, monday(t))))
	}
}
