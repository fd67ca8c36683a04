package when

import "time"

// clockAt makes a clock from an hour as it was written. 07 and 19 leave no doubt; 7 does.
func clockAt(hour parts, minute, second int) parts {
	c := clock{set: true, hour: hour.n, past: time.Duration(minute)*time.Minute + time.Duration(second)*time.Second}
	if hour.width == 2 && hour.n < 10 {
		c.half = asWritten
	}
	return parts{at: timeOfDay{clock: c}}.only(hour.n < 100 && hour.width <= 2 && second < 60)
}

func bare(p parts) parts {
	p.at.bare = true
	return p.doubted(unlikely).only(p.at.hour <= 24 && p.at.past < time.Hour)
}

func during(part dayPart) parts { return parts{at: timeOfDay{part: part}} }

func clockRules() []rule {
	return append(append(englishClockRules(), chineseClockRules()...), dayPartRules()...)
}

// moved shifts a full hour by some minutes.
func moved(p parts, minutes int) parts {
	ok := p.at.past == 0 && minutes != 0 && minutes > -60 && minutes < 60
	p.at.past, p.at.bare = time.Duration(minutes)*time.Minute, false
	return p.doubted(sure).only(ok)
}

func englishClockRules() []rule {
	fixed := func(wall time.Duration) func([]parts) parts { return is(parts{at: exactly(wall)}) }
	halved := func(a []parts) parts {
		p := a[0].doubted(a[1].doubt)
		p.at.half, p.at.bare = a[1].flip, false
		return p
	}
	hourMinute := func(a []parts) parts { return clockAt(a[0], a[1].n, 0) }
	return []rule{
		{"time", "$digits ~: ~$pair", hourMinute},
		{"time", "$digits : $pair", func(a []parts) parts { return bare(hourMinute(a)) }},
		{"time", "$digits ~: ~$pair ~: ~$pair", func(a []parts) parts {
			p := clockAt(a[0], a[1].n, a[2].n)
			if a[0].width == 2 {
				p.at.half = asWritten
			}
			return p
		}},
		{"time", "$digits ~. ~$pair", func(a []parts) parts {
			p := bare(hourMinute(a))
			p.at.dotted = true
			return p
		}},
		{"time", "$digits ~h ~$pair", func(a []parts) parts { return hourMinute(a).only(a[0].n >= 7 && a[0].n < 24) }}, // 1h30 is a length
		{"time", "$digits h|hr|hrs|hours", func(a []parts) parts {
			return isoClock(whole(a[0].n/100), a[0].n%100, 0).only(a[0].width == 4 && a[0].n < 2400 && a[0].n%100 < 60)
		}},
		{"time", "$int o'clock|oclock|o_clock", func(a []parts) parts { return clockAt(a[0], 0, 0) }},
		{"time", "$spelled -? $spelled", func(a []parts) parts { return bare(hourMinute(a)).only(a[1].n >= 10) }},
		{"time", "$spelled oh|o $small", func(a []parts) parts { return bare(hourMinute(a)).only(a[1].n < 10) }},
		{"time", "$int", func(a []parts) parts {
			p := bare(clockAt(a[0], 0, 0))
			p.at.han = a[0].han
			return p
		}},
		{"time", "$digits", func(a []parts) parts {
			hour := parts{number: number{n: a[0].n / 100, width: a[0].width - 2}}
			p := bare(clockAt(hour, a[0].n%100, 0))
			p.at.compact = true
			return p.only(a[0].width == 3 || a[0].width == 4)
		}},

		{"meridiem", "am|a.m.|a.m|a_m|am.", is(parts{flip: am})},
		{"meridiem", "pm|p.m.|p.m|p_m|pm.", is(parts{flip: pm})},
		{"meridiem", "~a", is(parts{flip: am, doubt: unlikely})},
		{"meridiem", "~p", is(parts{flip: pm, doubt: unlikely})},
		{"fullclock", "$time ~.? $meridiem", halved},
		{"fullclock", "$digits $pair $meridiem", func(a []parts) parts { return halved([]parts{hourMinute(a), a[2]}) }},
		{"fullclock", "$time ish|-ish", func(a []parts) parts { return halved([]parts{a[0], {flip: a[0].at.half}}) }},
		{"fullclock", "$time", nil},
		{"fullclock", "12|twelve|12:00|12_o'clock? noon|midday|mid-day|mid_day|noonish|正午", fixed(12 * time.Hour)},
		{"fullclock", "12|twelve|12:00|12_o'clock? midnight|mid-night|mid_night|午夜", fixed(day)},

		{"minutes", "a? quarter", is(whole(15))},
		{"minutes", "three_quarters", is(whole(45))},
		{"minutes", "$int minute|minutes|min|mins", nil},
		{"clock", "$fullclock", nil},
		{"clock", "half past|-past? $fullclock", func(a []parts) parts { return moved(a[0], 30) }},
		{"clock", "$minutes past|after $fullclock", func(a []parts) parts { return moved(a[1], a[0].n) }},
		{"clock", "$int past $fullclock", func(a []parts) parts { return moved(a[1], a[0].n) }},
		{"clock", "$minutes to|til|till|before|of $fullclock", func(a []parts) parts { return moved(a[1], -a[0].n) }},
		{"clock", "$int to $fullclock", func(a []parts) parts {
			// "5 to 6" is a range; "five to six" and "20 to 6" are not.
			return moved(a[1], -a[0].n).only(a[0].n%5 == 0 && a[0].n < 30 && a[1].at.hour <= 12 && (a[0].width == 0 || a[0].n >= 20))
		}},
		{"clock", "at 5|10 to $fullclock", is(parts{vague: true})},
		{"clock", "mid -? morning", fixed(10 * time.Hour)},
		{"clock", "midmorning", fixed(10 * time.Hour)},
		{"clock", "mid -? afternoon", fixed(14 * time.Hour)},
		{"clock", "midafternoon", fixed(14 * time.Hour)},
		{"clock", "eod|end_of_day|end_of_the_day|the_end_of_the_day|the_end_of_day", fixed(day - time.Second)},
	}
}

func chineseClockRules() []rule {
	return []rule{
		{"hour", "$int 点|时", func(a []parts) parts {
			if a[0].n == 1 && a[0].width == 0 { // also "a little"
				return clockAt(a[0], 0, 0).doubted(unlikely)
			}
			return clockAt(a[0], 0, 0)
		}},
		{"time", "$hour", nil},
		{"time", "$hour 钟|整|钟整|正", func(a []parts) parts { return a[0].doubted(sure) }},
		{"time", "$hour 半 钟?", func(a []parts) parts { return moved(a[0], 30) }},
		{"time", "$hour 过? $fen", func(a []parts) parts { return moved(a[0], a[1].n) }},
		{"time", "$hour $int", func(a []parts) parts {
			return clockAt(parts{number: number{n: a[0].at.hour}}, a[1].n, 0).only(a[1].n < 60 && (a[1].n >= 10 || a[1].width == 2))
		}},
		{"time", "$int 点|时 $int 分 $int 秒", func(a []parts) parts { return clockAt(a[0], a[1].n, a[2].n) }},
		{"time", "$int 点|时 $int 分", func(a []parts) parts { return clockAt(a[0], a[1].n, 0) }},
		{"time", "$digits ~: ~$pair 分|点", func(a []parts) parts { return clockAt(a[0], a[1].n, 0) }},
		{"time", "$hour 差 $fen", func(a []parts) parts { return moved(a[0], -a[1].n) }},
		{"time", "差 $fen $hour", func(a []parts) parts { return moved(a[1], -a[0].n) }},
		{"fen", "$int 分", nil},
		{"fen", "一刻|1刻", is(whole(15))},
		{"fen", "三刻|3刻", is(whole(45))},
	}
}

func dayPartRules() []rule {
	on := func(daysOn int, part dayPart) func([]parts) parts {
		return is(merge(during(part), onDate(dateParts{daysOn: by(daysOn)})))
	}
	return []rule{
		{"partword", "morning|morn|forenoon", is(during(morning).doubted(attribute))},
		{"partword", "afternoon|arvo", is(during(afternoon).doubted(attribute))},
		{"partword", "evening|night|nite", is(during(evening).doubted(attribute))},
		{"partword", "lunchtime|lunch_time", is(during(noon))},
		{"partword", "dinnertime|dinner_time|suppertime", is(during(dusk))},
		{"partword", "早上|早晨|上午|清晨|清早|一早|一大早|早间", is(during(morning))},
		{"partword", "凌晨", is(during(dawn))},
		{"partword", "中午|午间", is(during(noon))},
		{"partword", "下午|午后", is(during(afternoon))},
		{"partword", "傍晚|黄昏", is(during(dusk))},
		{"partword", "晚上|晚间|夜里|夜间|夜晚", is(during(evening))},
		{"partword", "半夜|深夜", is(during(lateNight))},
		{"part", "the|early|the_early? $partword", nil},
		{"part", "in|during the? early? $partword", func(a []parts) parts { return a[0].doubted(sure) }},
		{"part", "at lunch", is(during(noon))},
		{"part", "first_thing in_the_morning?", is(during(morning).doubted(attribute))},
		{"part", "late at? night", is(during(lateNight).doubted(attribute))},
		{"shortpart", "早", is(during(morning))},
		{"shortpart", "晚|夜|午夜", is(during(evening))},

		{"timeofday", "$clock", nil},
		{"timeofday", "$part at? $clock", func(a []parts) parts { return merge(a...).doubted(min(a[0].doubt, a[1].doubt)) }},
		{"timeofday", "$clock at? $part", func(a []parts) parts { return merge(a...).doubted(a[0].doubt & a[1].doubt).only(!a[0].at.han) }},
		{"timeofday", "$shortpart $clock", func(a []parts) parts { return merge(a...).only(a[1].doubt == sure) }},
		{"timeofday", "$part", nil},

		{"daypart", "this $partword", func(a []parts) parts { return on(0, a[0].at.part)(nil) }},
		{"daypart", "tonight|tonite|2nite|今晚|今夜|今晚上|今儿晚", on(0, evening)},
		{"daypart", "今早|今晨|今早上", on(0, morning)},
		{"daypart", "明早|明晨|明早上", on(1, morning)},
		{"daypart", "明晚|明夜|明晚上", on(1, evening)},
		{"daypart", "last_night|昨晚|昨夜|昨晚上", on(-1, evening)},
		{"daypart", "今 ~$partword", func(a []parts) parts { return on(0, a[0].at.part)(nil) }},
		{"daypart", "明 ~$partword", func(a []parts) parts { return on(1, a[0].at.part)(nil) }},
		{"daypart", "$day am|a.m.", with(during(morning))},
		{"daypart", "$day pm|p.m.", with(during(afternoon))},
		{"daypart", "$day eve|晚", with(during(evening))},
	}
}
