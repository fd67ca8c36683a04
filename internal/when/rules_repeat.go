package when

func repeating(l length) parts { return parts{repeatParts: repeatParts{every: l}}.only(l.set()) }

func repeatRules() []rule {
	plural := parts{repeatParts: repeatParts{plural: true}}
	adverb := func(n float64, u unit) func([]parts) parts { return is(repeating(lengthOf(n, u)).doubted(attribute)) }
	each := func(n float64) func([]parts) parts {
		return func(a []parts) parts { return repeating(lengthOf(n, a[0].unit)) }
	}
	pluralOf := func(a []parts) parts { return merge(a[0].doubted(sure), plural) }
	daily := func(part dayPart) func([]parts) parts { return is(merge(during(part), plural)) }
	except := func(a []parts) parts { return parts{repeatParts: repeatParts{except: a[0].weekdays}} }
	extra := func(a []parts) parts { return parts{repeatParts: repeatParts{extra: a[0].weekdays}, doubt: unlikely} }
	count := func(a []parts) parts {
		return parts{repeatParts: repeatParts{count: a[0].n}, doubt: unlikely}.only(a[0].n > 1 && a[0].n <= maxCount)
	}
	minute := func(a []parts) parts {
		return parts{repeatParts: repeatParts{onMinute: by(a[0].n)}, doubt: unlikely}.only(a[0].n < 60)
	}
	return []rule{
		{"each", "every|each|evry|once_every|每|每个|每一个|每逢|逢", nil},
		{"every", "$each single? $unit", func(a []parts) parts { return each(1)(a[1:]).only(a[1].unit != workdays) }},
		{"every", "每 个? 月", is(repeating(lengthOf(1, months)))},
		{"every", "every|each quarter", is(repeating(lengthOf(3, months)))},
		{"every", "每 个? 季度", is(repeating(lengthOf(3, months)))},
		{"every", "every_other|each_other|every_alternate|alternate|alternating $unit", each(2)},
		// 每隔一天 leaves a day out, but 每隔一小时 is hourly.
		{"every", "每隔一|每隔1|隔一 $unit", func(a []parts) parts { return each(2)(a).only(a[0].unit >= days) }},
		{"every", "隔周|每隔周|双周|每双周", is(repeating(lengthOf(2, weeks)))},
		{"every", "every|each|once_every|每|每隔|每过|隔 $length", func(a []parts) parts { return repeating(a[0].length) }},
		{"every", "every|each $ordinal $unit", func(a []parts) parts { return each(float64(a[0].n))(a[1:]) }},
		{"every", "once a|an|per|each $unit", each(1)},
		{"every", "$amount 一次|1次", func(a []parts) parts { return repeating(a[0].length) }},
		{"every", "everyday|天天", is(repeating(lengthOf(1, days)))},
		{"every", "hourly", adverb(1, hours)},
		{"every", "half-hourly|half_hourly", adverb(30, minutes)},
		{"every", "daily", adverb(1, days)},
		{"every", "weekly", adverb(1, weeks)},
		{"every", "fortnightly|biweekly|bi-weekly", adverb(2, weeks)},
		{"every", "monthly", adverb(1, months)},
		{"every", "quarterly", adverb(3, months)},
		{"every", "semiannually|semi-annually|half-yearly", adverb(6, months)},
		{"every", "yearly|annually", adverb(1, years)},

		{"repeat", "$every 一次|1次?", func(a []parts) parts { return a[0] }},
		{"repeat", "once|on_a $every basis?", func(a []parts) parts { return a[0].doubted(sure) }},
		{"repeat", "every_other|every_alternate|alternate|alternating|隔|每隔 $days", func(a []parts) parts {
			return merge(a[0].doubted(sure), repeating(lengthOf(2, weeks)))
		}},
		{"repeat", "every|each last $weekday", with(merge(plural, onDate(dateParts{nth: -1})))},
		{"repeat", "every|each second|2nd|third|3rd $weekday", is(parts{vague: true})}, // of the month, or of all?
		{"repeat", "$each $date", func(a []parts) parts {
			return pluralOf(a[1:]).only(a[1].weekdays != 0 || a[1].day != 0 || a[1].feast != feast{})
		}},
		{"repeat", "$each $partword", func(a []parts) parts { return pluralOf(a[1:]) }},
		{"repeat", "in_the? mornings|每早", daily(morning)},
		{"repeat", "in_the? afternoons", daily(afternoon)},
		{"repeat", "in_the? evenings|nightly|每晚|每夜", daily(evening)},
		{"repeat", "nights", is(merge(during(evening), plural).doubted(unlikely))},
		{"repeat", "weeknights|every_weeknight", is(merge(during(evening), plural, onDate(dateParts{weekdays: workweek})))},

		{"repeat", "except|except_for|excluding|but_not|but|skip|skipping|not|no|without|other_than|apart_from|除了|除|除去|跳过|不含|不包括 on|the? $days 外|以外|之外?", except},
		{"repeat", "$days 除外", except},
		{"repeat", "$days 就? 不用|不要|不发|不提醒|别提醒|别发|别叫|跳过 了?", func(a []parts) parts { return except(a).doubted(unlikely) }},
		{"repeat", "also|and|add|plus|include|including|and_also|加上|再加|再加上|还有 on? $days too|as_well?", extra},
		{"repeat", "on? $days too|as_well|also|也要|也发|也提醒|也加上", extra},
		{"repeat", "for? $int times", count},
		{"repeat", "共|一共|总共 $int 次", count},
		{"repeat", "on_the_hour|整点", is(minute([]parts{whole(0)}))},
		{"repeat", "每 个? 整点", is(merge(repeating(lengthOf(1, hours)), minute([]parts{whole(0)})).doubted(sure))},
		{"repeat", "at : ~$pair", minute},
		{"repeat", "at $int minutes|min? past the_hour?", minute},
	}
}
