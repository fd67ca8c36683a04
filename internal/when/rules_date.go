package when

import "slices"

func dateRules() []rule {
	return slices.Concat(relativeRules(), weekdayRules(), monthRules(), numericDateRules(), chineseDateRules())
}

func relativeRules() []rule {
	daysOn := func(n int, d doubt) func([]parts) parts { return is(onDate(dateParts{daysOn: by(n)}).doubted(d)) }
	weeksOn := func(a []parts) parts { return onDate(dateParts{weeksOn: by(a[0].n)}) }
	monthsOn := func(a []parts) parts { return onDate(dateParts{monthsOn: by(a[0].n)}) }
	yearsOn := func(n int) func([]parts) parts { return is(onDate(dateParts{yearsOn: by(n)})) }
	return []rule{
		{"day", "today|2day|tdy|今天|今日|今儿|今儿个|本日", daysOn(0, sure)},
		{"day", "tomorrow|tmrw|tmr|tmw|tmrow|tmoro|tmrrw|2mrw|tomoro|tomo|2moro|2morrow|明天|明日|明儿|明儿个", daysOn(1, sure)},
		{"day", "the? day after tomorrow|tmrw|tmr", daysOn(2, sure)},
		{"day", "后天|后日|后儿|后儿个|overmorrow", daysOn(2, sure)},
		{"day", "大后天", daysOn(3, sure)},
		{"day", "大大后天", daysOn(4, sure)},
		{"day", "yesterday|yday|昨天|昨日|昨儿|昨儿个", daysOn(-1, sure)},
		{"day", "the_day_before_yesterday|day_before_yesterday|前天|前日", daysOn(-2, sure)},
		{"day", "大前天", daysOn(-3, sure)},
		{"day", "the_day|this_day|当天|当日", daysOn(0, unlikely)},
		{"day", "the_day_after|the_next_day|next_day|the_following_day|following_day|次日|翌日|第二天", daysOn(1, unlikely)},
		{"day", "the_day_before|the_previous_day|previous_day", daysOn(-1, unlikely)},

		{"which", "this|the_current|current", is(whole(0))},
		{"which", "the|this? next|nxt|following|coming|upcoming", is(whole(1))},
		{"which", "the|this? last|previous|past", is(whole(-1))},
		{"zhwhich", "这|本|这个|这一", is(whole(0))},
		{"zhwhich", "下|下个|下一个|下一", is(whole(1))},
		{"zhwhich", "下下|下下个", is(whole(2))},
		{"zhwhich", "上|上个|上一个|上一", is(whole(-1))},
		{"zhwhich", "上上|上上个", is(whole(-2))},

		{"week", "$which week|wk", weeksOn},
		{"week", "the? week after next", is(onDate(dateParts{weeksOn: by(2)}))},
		{"week", "$zhwhich 周|星期|礼拜", weeksOn},
		{"relmonth", "$which month", monthsOn},
		{"relmonth", "the? month after next", is(onDate(dateParts{monthsOn: by(2)}))},
		{"relmonth", "$zhwhich 月", monthsOn},
		{"relyear", "$which year", func(a []parts) parts { return yearsOn(a[0].n)(nil) }},
		{"relyear", "今年|本年", yearsOn(0)},
		{"relyear", "明年|来年", yearsOn(1)},
		{"relyear", "后年", yearsOn(2)},
		{"relyear", "去年", yearsOn(-1)},
		{"relyear", "前年", yearsOn(-2)},
	}
}

func weekdayRules() []rule {
	set := func(a []parts) parts { return onDate(dateParts{weekdays: 1 << a[0].n}) }
	union := func(a []parts) parts {
		p := onDate(dateParts{weekdays: a[0].weekdays | a[1].weekdays})
		p.plural = a[0].plural || a[1].plural
		return p.only(a[0].weekdays&a[1].weekdays == 0)
	}
	run := func(a []parts) parts {
		d := dateParts{weekdays: a[1].weekdays, runFrom: a[0].weekdays}
		for next := d.runFrom; next != a[1].weekdays; next = next.rotated(1) {
			d.weekdays |= next
		}
		return onDate(d).only(d.weekdays.size() > 1)
	}
	inWeek := func(a []parts) parts { return merge(a[1].doubted(sure), onDate(dateParts{weeksOn: by(a[0].n)})) }
	weekend := onDate(dateParts{weekdays: weekendDays, weekend: true})
	plural := parts{countable: true, repeatParts: repeatParts{plural: true}}
	rules := []rule{
		{"weekday", "$dayname", set},
		{"weekday", "sat|sat.", is(onDate(dateParts{weekdays: 1 << 5}).doubted(unlikely))},
		{"weekday", "sun|sun.", is(onDate(dateParts{weekdays: 1 << 6}).doubted(unlikely))},
		{"weekday", "周|星期|礼拜 ~$zhday", nil},
		{"zhday", "$zhdayname", set},
		{"zhdays", "$zhday", nil},
		{"zhdays", "$zhday 、|,|和|/? $zhdays", union},
		{"onedays", "$weekday", nil},
		{"onedays", "$daynames", func(a []parts) parts { return merge(plural, set(a)) }},
		{"onedays", "$weekday -|to|through|thru|到|至 $weekday", run},
		{"onedays", "周|星期|礼拜 ~$zhday -|到|至 $zhday", run},
		{"onedays", "周|星期|礼拜 ~$zhdays", nil},
		{"onedays", "weekend|wknd|wkend|周末|双休日", is(weekend)},
		{"onedays", "weekends", is(merge(plural, weekend))},
		{"onedays", "weekday|weekdays|workday|workdays|week_days|work_day|work_days|working_day|working_days|business_day|business_days|工作日",
			is(parts{dateParts: dateParts{weekdays: workweek}, repeatParts: repeatParts{plural: true}})},
		{"days", "$onedays", nil},
		{"days", "$onedays ,|and|,_and|&|/|+|、|和|跟|及|与? $days", union},

		{"date", "$days", nil},
		{"date", "the $days", func(a []parts) parts { return a[0].only(a[0].doubt == sure) }},
		{"date", "this $days", func(a []parts) parts { return a[0].doubted(sure) }},
		{"date", "the|this? coming|upcoming $days", func(a []parts) parts { return merge(a[0].doubted(sure), onDate(dateParts{pick: 1})) }},
		{"date", "this|the? past $days", func(a []parts) parts { return merge(a[0].doubted(sure), onDate(dateParts{pick: -1})) }},
		{"date", "$which $days", inWeek},
		{"date", "$zhwhich $days", inWeek},
		{"date", "the? $days after next", with(onDate(dateParts{weeksOn: by(2)}))},
		{"date", "$week", nil},
		{"date", "$int $onedays later|from_now", func(a []parts) parts {
			return parts{dateParts: dateParts{weekdays: a[1].weekdays, pick: 1}, offset: lengthOf(float64(a[0].n-1), weeks)}.
				only(a[1].weekdays.size() == 1 && a[0].n > 0 && a[0].n < 100)
		}},
	}
	rules = append(rules, numbered("dayname", 0, 1, `monday|mon|mon. tuesday|tue|tues|tue.|tues.
		wednesday|wed|weds|wed. thursday|thu|thur|thurs|thu.|thur.|thurs. friday|fri|fri. saturday sunday`)...)
	rules = append(rules, numbered("daynames", 0, 1, "mondays tuesdays wednesdays thursdays fridays saturdays sundays")...)
	return append(rules, numbered("zhdayname", 0, 1, "一|1 二|2 三|3 四|4 五|5 六|6 日|天|7")...)
}

func monthRules() []rule {
	monthDay := func(month, day parts) parts { return merge(month.doubted(sure), onDate(dateParts{day: day.n})) }
	dayRange := func(month, from, to parts) parts {
		last := onDate(dateParts{day: to.n})
		return merge(monthDay(month, from), parts{until: &last}).only(from.n < to.n)
	}
	dayOnly := func(d doubt) func([]parts) parts {
		return func(a []parts) parts { return onDate(dateParts{day: a[0].n}).doubted(d) }
	}
	nth := func(a []parts) parts {
		return merge(onDate(dateParts{nth: a[0].n, weekdays: a[1].weekdays}), merge(a[2:]...).doubted(sure))
	}
	rules := []rule{
		{"month", "$monthname", func(a []parts) parts { return onDate(dateParts{month: a[0].n}).doubted(unlikely) }},
		{"year", "$digits", func(a []parts) parts { return onDate(dateParts{year: a[0].n}).only(isYear(a[0].n)) }},
		{"year", "two_thousand and? $spelled", func(a []parts) parts { return onDate(dateParts{year: 2000 + a[0].n}) }},
		{"year", "twenty $spelled", func(a []parts) parts { return onDate(dateParts{year: 2000 + a[0].n}).only(a[0].n >= 10) }},
		{"year", "' ~$pair", func(a []parts) parts { return onDate(dateParts{year: 2000 + a[0].n}) }},
		{"dom", "$ordinal", within(1, 31)},
		{"dom", "$int", func(a []parts) parts { return within(1, 31)(a).only(a[0].width <= 2) }},
		{"anymonth", "$month", nil},
		{"anymonth", "$month ,|of? $year", func(a []parts) parts { return merge(a...).doubted(sure) }},
		{"anymonth", "$relmonth", nil},
		{"anymonth", "$which $month", func(a []parts) parts { return merge(a[1].doubted(sure), onDate(dateParts{pick: a[0].n})) }},
		{"ofmonth", "$anymonth", nil},
		{"ofmonth", "the|a? month", nil},
		{"ofmonth", "$every", nil},

		{"monthday", "$month -|/|.|,? the? $dom", func(a []parts) parts { return monthDay(a[0], a[1]) }},
		{"monthday", "the? $dom of|day_of|-|/|.? $month", func(a []parts) parts { return monthDay(a[1], a[0]) }},
		{"monthday", "$festival", nil},
		{"fulldate", "$monthday", nil},
		{"fulldate", "$monthday ,|-|/|.|of|in? $year", func(a []parts) parts { return merge(a...).doubted(sure) }},
		{"fulldate", "$year ,|-|/|.? $monthday", func(a []parts) parts { return merge(a...).doubted(sure) }},
		{"fulldate", "$dom ~-|/ ~$month ~-|/ ~$pair", func(a []parts) parts {
			return merge(monthDay(a[1], a[0]), onDate(dateParts{year: 2000 + a[2].n}))
		}},
		{"fulldate", "$numeric", nil},
		{"date", "$fulldate", nil},
		{"date", "$which $fulldate", func(a []parts) parts { return merge(a[1].doubted(sure), onDate(dateParts{pick: a[0].n})) }},
		{"date", "this? $weekday - $fulldate", nil},
		{"date", "$month $dom -|to|through|thru $dom $ofyear?", func(a []parts) parts { return dayRange(merge(a[0], a[3]), a[1], a[2]) }},
		{"date", "the? $dom -|to|through|thru the? $dom of? $month $ofyear?", func(a []parts) parts { return dayRange(merge(a[2], a[3]), a[0], a[1]) }},
		{"ofyear", ",? $year", nil},
		{"date", "the? $dom day? of $ofmonth", func(a []parts) parts { return monthDay(a[1], a[0]) }},
		{"date", "the? $ordinal", func(a []parts) parts {
			if a[0].n < 10 { // more often a place in a list
				return dayOnly(unlikely)(a).only(a[0].n > 0)
			}
			return dayOnly(attribute)(a).only(a[0].n <= 31)
		}},
		{"date", "on_the $ordinal", func(a []parts) parts {
			if a[0].n < 10 { // "on the 3rd slide"
				return dayOnly(attribute)(a).only(a[0].n > 0)
			}
			return dayOnly(sure)(a).only(a[0].n <= 31)
		}},
		{"date", "the|on_the $dom", dayOnly(unlikely)},
		{"date", "the? $ordinal and|& the? $ordinal", func(a []parts) parts {
			return onDate(dateParts{day: a[0].n, secondDay: a[1].n}).doubted(unlikely).only(a[0].n > 0 && a[0].n < a[1].n && a[1].n <= 31)
		}},
		{"date", "$weekday $dom", func(a []parts) parts { return monthDay(a[0], a[1]).only(a[1].n > 12) }},
		{"date", "the? last_day|end of $ofmonth", func(a []parts) parts { return monthDay(a[0], whole(-1)) }},
		{"date", "month_end|month-end|eom|the_last_day", is(onDate(dateParts{day: -1}).doubted(attribute))},
		{"date", "the? start|beginning of $ofmonth", func(a []parts) parts { return monthDay(a[0], whole(1)) }},
		{"date", "the? end of the? year", is(onDate(dateParts{month: 12, day: 31}))},
		{"date", "the? $nth $onedays of|in $ofmonth", nth},
		{"date", "the? $nth $weekday", func(a []parts) parts { return nth(a).only(a[0].n > 0) }},
		{"date", "the? $nth week of|in $ofmonth ,|on? $weekday", func(a []parts) parts { return nth([]parts{a[0], a[2], a[1]}) }},
		{"date", "$anymonth", nil},
		{"date", "$relyear", nil},
		{"nth", "$ordinal", within(1, 5)},
		{"nth", "last|final", is(whole(-1))},
	}
	return append(rules, numbered("monthname", 1, 1, `january|jan|jan. february|feb|feb. march|mar|mar. april|apr|apr. may
		june|jun|jun. july|jul|jul. august|aug|aug. september|sep|sept|sep.|sept. october|oct|oct. november|nov|nov. december|dec|dec.`)...)
}

func isYear(n int) bool { return n >= 1900 && n < 2200 }

// numericDate reads month first, unless that is impossible, and notes where both orders give a day.
func numericDate(year int, first, second parts) parts {
	d := dateParts{year: year, month: first.n, day: second.n}
	switch {
	case first.n > 12:
		d.month, d.day = d.day, d.month
	case second.n <= 12 && first.n != second.n:
		d.order = byCustom
	}
	return onDate(d).
		only(first.width <= 2 && second.width <= 2 && d.month >= 1 && d.month <= 12 && d.day >= 1 && d.day <= 31)
}

func monthFirst(p parts) parts {
	p.order = settled
	return p
}

func numericDateRules() []rule {
	pair := func(a []parts) parts { return numericDate(0, a[0], a[1]).doubted(unlikely) }
	yearFirst := func(a []parts) parts {
		return onDate(dateParts{year: a[0].year, month: a[1].n, day: a[2].n}).
			only(a[1].n > 0 && a[2].n > 0 && a[1].width <= 2 && a[2].width <= 2)
	}
	yearLast := func(a []parts) parts {
		if a[2].width == 2 {
			return numericDate(2000+a[2].n, a[0], a[1]).doubted(attribute)
		}
		return numericDate(a[2].n, a[0], a[1]).only(isYear(a[2].n))
	}
	rules := []rule{
		{"numeric", "$digits ~/ ~$digits", pair},
		// "2-4" is two hours, and "8.30" is one.
		{"numeric", "$digits ~- ~$digits", func(a []parts) parts {
			return pair(a).only(a[0].n > 12 || a[1].n > 12 || a[0].n < 10 && a[0].width == 2)
		}},
		{"numeric", "$digits ~. ~$digits", func(a []parts) parts { return pair(a).only(a[1].width == 1 || a[0].n > 24) }},
		{"numeric", "$year $digits $digits", yearFirst},
		{"numeric", "$digits", func(a []parts) parts {
			n := a[0].n
			return monthFirst(numericDate(n/10000, whole(n/100%100), whole(n%100))).doubted(unlikely).only(isYear(n/10000) && n/100%100 <= 12)
		}},
		{"isodate", "$year ~- ~$pair ~- ~$pair", yearFirst},
		{"isotime", "$pair ~: ~$pair", func(a []parts) parts { return isoClock(a[0], a[1].n, 0) }},
		{"isotime", "$pair ~: ~$pair ~: ~$pair ~$subsecond?", func(a []parts) parts { return isoClock(a[0], a[1].n, a[2].n) }},
		{"subsecond", ". ~$digits", is(parts{})},
		{"iso", "$isodate ~t ~$isotime ~$isozone?", nil},
		{"iso", "$isodate $isotime ~$isozone", func(a []parts) parts { return merge(a...).only(a[2].n >= 0) }},
		{"isoend", "$iso", nil},
		{"isoend", "$isodate $isotime?", nil},
		{"interval", "$isoend / $isoend", func(a []parts) parts {
			last := a[1]
			return merge(a[0], parts{until: &last})
		}},
		{"interval", "$isotime / $isotime", func(a []parts) parts { return merge(a[0], parts{end: a[1].at}) }},
		{"interval", "$isoend / $isotime", func(a []parts) parts { return merge(a[0], parts{end: a[1].at}) }},
	}
	for _, mark := range []string{"-", "/", "."} {
		rules = append(rules,
			rule{"numeric", "$year " + mark + " $digits " + mark + " $digits", yearFirst},
			rule{"numeric", "$digits " + mark + " $digits " + mark + " $digits", func(a []parts) parts {
				p := yearLast(a)
				if mark != "/" && p.order != settled {
					p.order = unsettled
				}
				return p
			}})
	}
	return rules
}

func isoClock(hour parts, minute, second int) parts {
	p := clockAt(hour, minute, second)
	p.at.half = asWritten
	return p
}

func chineseDateRules() []rule {
	day := func(n int) parts { return onDate(dateParts{day: n}).only(n != 0 && n < 100) }
	lunar := onDate(dateParts{lunar: true})
	lunarMonth := func(n int) func([]parts) parts { return is(onDate(dateParts{lunar: true, month: n})) }
	twoDays := func(a []parts) parts {
		return merge(a[0], onDate(dateParts{secondDay: a[1].day})).only(a[0].day > 0 && a[0].day < a[1].day && a[1].day <= 31)
	}
	rules := []rule{
		{"zhyear", "$year 年", nil},
		{"zhyear", "$hanyear 年", func(a []parts) parts { return onDate(dateParts{year: a[0].n}).only(isYear(a[0].n)) }},
		{"zhmonth", "$int 月 份?", func(a []parts) parts { return onDate(dateParts{month: a[0].n}).only(a[0].n > 0 && a[0].n < 100) }},
		{"zhmonth", "元月", is(onDate(dateParts{month: 1}))},
		{"zhmonth", "正月|大年", lunarMonth(1)},
		{"zhmonth", "冬月", lunarMonth(11)},
		{"zhmonth", "腊月", lunarMonth(12)},
		{"zhmonth", "闰 $zhmonth", with(onDate(dateParts{lunar: true, leap: true}))},
		{"zhmonths", "$zhmonth", nil},
		{"zhmonths", "$relmonth", nil},
		{"zhmonths", "$every", func(a []parts) parts { return a[0].only(a[0].every.units == months) }},
		{"zhdom", "$int 日|号", func(a []parts) parts { return day(a[0].n).only(a[0].n > 0) }},
		{"zhdom", "初 ~$zhten", func(a []parts) parts { return merge(day(a[0].n), lunar).doubted(unlikely) }},
		{"zhdom", "最后一天|最后1天|最后一日", is(day(-1).doubted(unlikely))},
		{"zhdoms", "$zhdom", nil},
		{"zhdoms", "$zhdom 、|,|和? $zhdom", twoDays},
		{"zhdoms", "初一 、|,|和? 十五", is(onDate(dateParts{lunar: true, day: 1, secondDay: 15}))},

		{"date", "$zhmonths 的? $zhdoms", func(a []parts) parts { return merge(a...).doubted(sure) }},
		{"date", "$zhmonths $int", func(a []parts) parts {
			p := merge(a[0], day(a[1].n))
			return p.only(p.day <= 31)
		}},
		{"date", "$zhmonths 的? 底|末|月底|月末", with(day(-1))},
		{"date", "$zhmonths 的? 初|月初|第一天", with(day(1))},
		{"date", "$zhmonths $int -|到|至 $zhdom", func(a []parts) parts {
			last := a[2]
			return merge(a[0], day(a[1].n), parts{until: &last})
		}},
		{"date", "$pair 年 $zhmonth $zhdom", func(a []parts) parts { return merge(onDate(dateParts{year: 2000 + a[0].n}), a[1], a[2]) }},
		{"date", "$digits ~.|/|- ~$digits 日|号", func(a []parts) parts { return monthFirst(numericDate(0, a[0], a[1])) }},
		{"date", "$zhdoms", func(a []parts) parts { return a[0].only(a[0].day <= 31) }},
		{"date", "$zhmonth", nil},
		{"date", "$zhyear", nil},
		{"date", "月底|月末", is(day(-1))},
		{"date", "月初", is(day(1))},
		{"date", "年底|年末", is(onDate(dateParts{month: 12, day: 31}))},
		{"date", "第 $int 个? $onedays", func(a []parts) parts {
			return onDate(dateParts{nth: a[0].n, weekdays: a[1].weekdays}).only(a[0].n >= 1 && a[0].n <= 5)
		}},
		{"date", "最后 一个|1个 $onedays", func(a []parts) parts { return onDate(dateParts{nth: -1, weekdays: a[0].weekdays}) }},
		{"calendar", "农历|阴历|旧历|lunar", is(lunar.doubted(unlikely))},
		{"calendar", "公历|阳历|新历", is(parts{doubt: unlikely})},
	}
	return append(rules, numbered("zhten", 1, 1, "一|1 二|2 三|3 四|4 五|5 六|6 七|7 八|8 九|9 十|10")...)
}
