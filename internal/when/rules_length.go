package when

import "time"

func lasting(amount float64, u unit) parts {
	l := lengthOf(amount, u)
	return parts{length: l}.only(l.set())
}

func lengthRules() []rule {
	unitIs := func(u unit, d doubt) func([]parts) parts { return is(parts{number: number{unit: u}, doubt: d}) }
	amount := func(a []parts) parts { return lasting(a[0].value, a[1].unit).doubted(a[1].doubt) }
	one := func(a []parts) parts {
		if a[0].unit == seconds {
			return lasting(1, seconds).doubted(unlikely)
		}
		return lasting(1, a[0].unit).doubted(attribute).only(a[0].doubt == sure)
	}
	andFraction := func(a []parts) parts {
		u := a[0].length.units
		return lasting(float64(a[0].length.nominal)/float64(u.nominal())+a[1].value, u)
	}
	sum := func(a []parts) parts {
		l := a[0].length.plus(a[1].length)
		return parts{length: l}.only(a[0].length.units&a[1].length.units == 0 && l.nominal <= maxLength)
	}
	ahead := func(a []parts) parts { return parts{in: a[0].length} }
	return []rule{
		{"unit", "second|seconds|sec|secs|秒|秒钟", unitIs(seconds, sure)},
		{"unit", "minute|minutes|min|mins|分钟", unitIs(minutes, sure)},
		{"unit", "hour|hours|hr|hrs|h|小时|钟头|个小时|个钟头|个钟", unitIs(hours, sure)},
		{"unit", "day|days|天", unitIs(days, sure)},
		{"unit", "business|working|work day|days", unitIs(workdays, sure)},
		{"unit", "workday|workdays|weekday|weekdays|工作日|个工作日", unitIs(workdays, sure)},
		{"unit", "week|weeks|wk|wks|周|星期|礼拜|个星期|个礼拜", unitIs(weeks, sure)},
		{"unit", "month|months|mo|mos|mth|mths|个月", unitIs(months, sure)},
		{"unit", "year|years|yr|yrs|年", unitIs(years, sure)},
		{"unit", "s", unitIs(seconds, unlikely)},
		{"unit", "m|分", unitIs(minutes, unlikely)},
		{"unit", "时", unitIs(hours, unlikely)},
		{"unit", "d|日", unitIs(days, unlikely)},
		{"unit", "w", unitIs(weeks, unlikely)},
		{"unit", "y", unitIs(years, unlikely)},

		{"amount", "$quantity -|more? $unit", amount},
		{"amount", "$int 个半 月", func(a []parts) parts { return lasting(float64(a[0].n)+0.5, months) }},
		{"amount", "$int nights|晚", func(a []parts) parts { return lasting(float64(a[0].n), days).doubted(attribute) }},
		{"amount", "半月", is(lasting(0.5, months))},
		{"amount", "$int 刻钟", func(a []parts) parts { return lasting(float64(15*a[0].n), minutes) }},
		{"amount", "$int 个? 季度", func(a []parts) parts { return lasting(float64(3*a[0].n), months) }},
		{"amount", "a|one? fortnight", is(lasting(2, weeks))},
		{"amount", "$int fortnights", func(a []parts) parts { return lasting(float64(2*a[0].n), weeks) }},
		{"amount", "a|one decade", is(lasting(10, years).doubted(attribute))},
		{"amount", "$int decades", func(a []parts) parts { return lasting(float64(10*a[0].n), years) }},
		{"single", "a|an|another $unit", one},
		{"term", "$amount", nil},
		{"term", "$single", nil},

		{"length", "$term", nil},
		{"length", "$term and|& a|one? $fraction", andFraction},
		{"length", "$amount $half 钟?", andFraction},
		{"length", "$term ,|and|,_and|&|又|零|多|余? $amounts", sum},
		{"length", "$term and $single", sum},
		{"length", "$digits ~h|hr ~$pair", func(a []parts) parts {
			return parts{length: lengthOf(float64(a[0].n), hours).plus(lengthOf(float64(a[1].n), minutes))}.only(a[0].n > 0 && a[0].n < 100 && a[1].n < 60)
		}},
		{"half", "半", is(quantity(0.5))},
		{"amounts", "$amount", nil},
		{"amounts", "$amount ,|and|,_and|&|又|零|多|余? $amounts", sum},

		{"lasting", "$length", func(a []parts) parts { return merge(parts{countable: true}, a[0]) }},
		{"lasting", "for|another|for_another|lasting|持续|连续|为期|再 $about? $length", func(a []parts) parts {
			return a[1].doubted(a[1].doubt &^ attribute)
		}},
		{"lasting", "for? the|a|an|one? all|whole|full|entire|整|一整|全|整个 -? $unit long?", one},
		{"lasting", "for the $unit", func(a []parts) parts { return one(a).doubted(unlikely) }},

		{"about", "about|around|approx|approximately|roughly|like|just|exactly|大约|大概|约|差不多", nil},
		{"shift", "in|after|again_in|过|再过|等|再等 $about? another? $length 's_time|'_time|time|from_now|后|之后|以后?", func(a []parts) parts {
			return parts{in: a[1].length}.only(a[1].length.elapsed < 2*365*24*time.Hour)
		}},
		{"shift", "$length 左右? from_now|from_now_on|hence|后|之后|以后|过后", ahead},
		{"shift", "$length later", func(a []parts) parts { return parts{in: a[0].length, later: true} }},
		{"shift", "$length ago|前|之前|以前", func(a []parts) parts { return parts{in: a[0].length.negated()} }},
		{"shift", "the? next|下|下个|下一个 business_day|working_day|work_day|workday|weekday|工作日", is(parts{in: lengthOf(1, workdays)})},

		{"window", "in|over|within|during? the? next|coming|upcoming|following|未来|接下来|今后|往后 的? $amounts 内|之内|里?", func(a []parts) parts {
			return parts{window: a[0].length}
		}},
		{"window", "in|over|within|during the next|coming $unit", func(a []parts) parts { return parts{window: one(a).length}.only(a[0].doubt == sure) }},
		{"window", "the week", is(parts{window: lengthOf(1, weeks), doubt: unlikely})},
		{"window", "the week_ahead", is(parts{window: lengthOf(1, weeks)})},
		{"window", "within $length", func(a []parts) parts { return parts{window: a[0].length} }},
		{"window", "$length 内|之内|以内", func(a []parts) parts { return parts{window: a[0].length} }},
		{"window", "in|over|within|during? the? last|past|previous|过去 的? $amounts 内|里?", func(a []parts) parts {
			return parts{window: a[0].length.negated()}
		}},
		{"window", "in|over|within|during the last|past $unit", func(a []parts) parts {
			return parts{window: one(a).length.negated()}.only(a[0].doubt == sure)
		}},
		{"window", "today_and_tomorrow|今明两天|今天和明天|今天明天|这两天", is(parts{window: lengthOf(2, days)})},
		{"window", "明后天|明后两天|明天和后天|明天后天", is(parts{dateParts: dateParts{daysOn: by(1)}, length: lengthOf(2, days)})},
	}
}
