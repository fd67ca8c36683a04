package when

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
)

const descriptions = `
at 3 | Today (Mon 8 Mar) 15:00, once | 今天（周一 3/8）15:00，一次
in 20 min | Today (Mon 8 Mar) 09:30, once | 今天（周一 3/8）09:30，一次
every 20 min | Today (Mon 8 Mar) 09:30, then every 20 min | 今天（周一 3/8）09:30，之后每 20 分钟
hourly | Today (Mon 8 Mar) 10:10, then every hour | 今天（周一 3/8）10:10，之后每小时
tmrw | Tomorrow (Tue 9 Mar), once | 明天（周二 3/9），一次
fri 2-4pm | Fri 12 Mar 14:00–16:00, once | 周五 3/12 14:00–16:00，一次
friday evening | Fri 12 Mar 18:00–24:00, once | 周五 3/12 18:00–24:00，一次
fri 10pm-2am | Fri 12 Mar 22:00 – Sat 13 Mar 02:00, once | 周五 3/12 22:00 至 周六 3/13 02:00，一次
22-26 March | Mon 22 Mar – Fri 26 Mar, once | 周一 3/22 至 周五 3/26，一次
jan 3 at noon | Mon 3 Jan 2028 12:00, once | 周一 2028/1/3 12:00，一次
工作日早上7点半 | Tomorrow (Tue 9 Mar) 07:30, then every weekday (Mon–Fri) at 07:30 | 明天（周二 3/9）07:30，之后每个工作日（周一至周五） 07:30
every other thursday 7pm | Thu 11 Mar 19:00, then every 2 weeks on Thu at 19:00 | 周四 3/11 19:00，之后每 2 周（周四） 19:00
每月最后一天 | Wed 31 Mar 09:00, then every month on the last day at 09:00 | 周三 3/31 09:00，之后每月最后一天 09:00
daily 8pm until friday | Today (Mon 8 Mar) 20:00, then every day at 20:00, through Fri 12 Mar | 今天（周一 3/8）20:00，之后每天 20:00，到周五 3/12 为止
fridays 9am london time | Fri 12 Mar 17:00, then every Fri at 09:00 (Europe/London) | 周五 3/12 17:00，之后每周五 09:00（Europe/London）
农历八月初三 每年提前三天 | Tue 31 Aug 09:00, then every year on the 3rd of lunar month 8, 3 days early at 09:00 | 周二 8/31 09:00，之后每年农历八月初三，提前 3 天 09:00`

func TestDescriptionsGiveWeekdayDateAndHowOften(t *testing.T) {
	now := monday(t)
	for _, row := range rows(descriptions) {
		r, err := Parse(row[0], now)
		require.NoError(t, err)
		assert.Equal(t, row[1], DescribeReading(r, now, locales.English))
		assert.Equal(t, row[2], DescribeReading(r, now, locales.Chinese))
	}
}

func TestATimeIsDescribedInThePersonsZone(t *testing.T) {
	assert.Equal(t, "Tomorrow (Tue 9 Mar) 04:00", Describe(local(t, "UTC", "03-08 20:00"), monday(t), locales.English))
}

func TestDurationsKeepTheirTwoLargestUnits(t *testing.T) {
	assert.Equal(t, "1 hour 30 min", DescribeDuration(90*time.Minute+5*time.Second, locales.English))
	assert.Equal(t, "2 天 1 小时", DescribeDuration(-49*time.Hour, locales.Chinese))
	assert.Equal(t, "0 sec", DescribeDuration(0, locales.English))
}
