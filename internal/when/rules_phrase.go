package when

import (
	"slices"
	"time"
)

// phraseRules put the pieces together: a phrase is a row of pieces, in any order.
func phraseRules() []rule {
	return slices.Concat([]rule{
		{"phrase", "$item", nil},
		{"phrase", "$item ,|of|的|、|-|(? $phrase )?", join},
		{"phrase", "$item ( $item ) ,|-? $phrase", func(a []parts) parts { return join([]parts{join(a[:2]), a[2]}) }},

		{"item", "$piece $particle?", nil},
		{"item", "at|@|at_about|at_around|at_like|at_approximately|at_exactly $piece $particle?", func(a []parts) parts {
			if a[0].hasTime() {
				return a[0].doubted(sure)
			}
			return a[0].only(!a[0].length.set())
		}},
		{"item", "on|by|during|over|come $piece $particle?", func(a []parts) parts {
			if a[0].hasDate() || a[0].repeats() {
				return a[0].doubted(sure)
			}
			return a[0].only(a[0].hasTime() || a[0].length.set())
		}},
		{"item", "on $dom", func(a []parts) parts { return onDate(dateParts{day: a[0].n}).doubted(unlikely) }},
		{"item", "in $piece", func(a []parts) parts {
			return a[0].doubted(sure).only(a[0].zone != nil || a[0].day == 0 && a[0].weekdays == 0 && a[0].daysOn == relative{} && a[0].hasDate())
		}},
		{"item", "for|sometime|在|于|就在|按|按照 $piece $particle?", nil},
		{"item", "$about $piece $particle?", func(a []parts) parts { return a[1].only(a[1].at.set || a[1].in.set() || a[1].length.set()) }},
		{"particle", "sharp|or_so|'s|的时候|时候|左右|前后|那天|当天|那会儿|准时|的|时|左右的时候", nil},

		{"piece", "$interval", nil},
		{"piece", "$iso", func(a []parts) parts { return a[0] }},
		{"piece", "$date", nil},
		{"piece", "$day", nil},
		{"piece", "$daypart", nil},
		{"piece", "$repeat", nil},
		{"piece", "1|one night", is(lasting(1, days).doubted(unlikely))},
		{"piece", "$timeofday", nil},
		{"piece", "$shift", nil},
		{"piece", "$window", nil},
		{"piece", "$lasting", nil},
		{"piece", "$calendar", nil},
		{"piece", "$zone", func(a []parts) parts { return a[0].doubted(unlikely) }},
		{"piece", "now|right_now|right_away|immediately|asap|as_soon_as_possible|at_the_moment|at_the_minute|at_present|现在|马上|立刻|立即|此刻", is(parts{now: true, doubt: unlikely})},
		{"piece", "$dom , $clock", func(a []parts) parts {
			return merge(onDate(dateParts{day: a[0].n}), a[1]).only(a[0].n > 12 && a[1].doubt == sure)
		}},
		{"piece", "the? end of $point", func(a []parts) parts {
			return merge(a[0], parts{at: exactly(day - time.Second)}).only(a[0].daysOn.set || a[0].weekdays.size() == 1)
		}},
		{"piece", "later $daypart", nil},
		{"piece", "later_today|rest_of_today|rest_of_the_day|the_rest_of_today|the_rest_of_the_day", is(onDate(dateParts{daysOn: by(0)}))},
		{"piece", "the? rest of the|this week", restOf(dateParts{weeksOn: by(0)})},
		{"piece", "the? rest of the|this month", restOf(dateParts{monthsOn: by(0)})},
		{"piece", "the? rest of the|this year", restOf(dateParts{yearsOn: by(0)})},
	}, rangeRules(), offsetRules(), vagueRules())
}

func restOf(period dateParts) func([]parts) parts {
	last := onDate(period)
	return is(parts{dateParts: dateParts{daysOn: by(0)}, until: &last})
}

// join adds a piece to the rest of its phrase. Two pieces vouch for each other unless both are unlikely.
func join(a []parts) parts {
	// "two Fridays" and "at six forty-three minutes" do not begin with an hour.
	counts := a[0].at.bare && a[0].at.part == "" && !a[0].end.set && a[1].countable &&
		(a[1].length.set() || a[0].doubt == unlikely && a[0].at.past == 0)
	if counts || a[0].extra != 0 || a[1].extra != 0 {
		return parts{bad: true}
	}
	for i, p := range a {
		other := a[1-i]
		switch {
		case p.doubt != unlikely:
		case p.length.set(), // "tomorrow 5m cable"
			p.month != 0 && p.day == 0 && other.day == 0 && !other.yearsOn.set && other.nth == 0, // "tomorrow may be"
			p.month != 0 && p.day != 0 && other.daysOn.set,                                       // "tomorrow 9-17"
			p.at.compact && p.at.hour == 20 && other.month != 0 && other.year == 0,               // a year
			p.at.bare && other.doubt == unlikely && other.day != 0 && other.month == 0,           // "the second one"
			p.at.han && !p.end.set, // 三天天气
			p.now && other.until == nil && !other.end.set && !other.repeats(),
			p.count != 0 && !other.repeats():
			return parts{bad: true}
		}
	}
	p := merge(a...).doubted(sure)
	if a[0].doubt == unlikely && a[1].doubt == unlikely && !p.lunar {
		p.doubt = unlikely
	}
	return p
}

func rangeRules() []rule {
	hours := func(a []parts) parts {
		return parts{at: a[0].at, end: a[1].at, doubt: min(a[0].doubt, a[1].doubt)}.only(a[0].hasTime() && a[1].hasTime())
	}
	surely := func(a []parts) parts { return hours(a).doubted(hours(a).doubt >> 1) }
	until := func(open bool) func([]parts) parts {
		return func(a []parts) parts {
			last := a[0]
			if !last.hasDate() && !last.in.set() {
				return parts{end: last.at, openEnd: open}.only(last.hasTime() && (open || last.doubt == sure))
			}
			return parts{until: &last, openEnd: open}.only(open || last.doubt == sure || last.day != 0 || last.weekdays != 0)
		}
	}
	start := func(a []parts) parts {
		first := a[0]
		if !first.hasDate() && !first.in.set() {
			return first
		}
		return parts{start: &first, doubt: first.doubt &^ attribute}
	}
	return []rule{
		{"point", "$phrase", func(a []parts) parts { return a[0].only(a[0].isPoint()) }},
		{"piece", "$timeofday -|to|until|till|til|through|到|至 $timeofday 之间?", hours},
		{"piece", "from|从 $timeofday -|to|until|till|til|through|到|至 $timeofday", surely},
		{"piece", "between $timeofday and|- $timeofday", surely},
		{"piece", "between $point and $point", func(a []parts) parts {
			return merge(a[0].doubted(sure), until(false)(a[1:])).only(a[0].hasDate() || !a[0].hasTime() || !a[1].hasTime())
		}},
		{"piece", "until|till|til|'til|up_to|up_until|直到|一直到|截至|截止到 $point 为止|止?", func(a []parts) parts {
			return until(true)(a).only(a[0].doubt != unlikely || !a[0].at.bare || a[0].at.past == 0 || a[0].at.hour <= 12)
		}},
		{"piece", "to|through|thru|ending|-|到|至 $point 为止|止|之间?", func(a []parts) parts { return until(false)(a).only(a[0].hasDate() || a[0].in.set()) }},
		{"piece", "到|至 $point 为止|止?", until(false)},
		{"piece", "from|starting|starting_from|beginning|as_of|从|自 $point on|onwards|onward|起|开始?", start},
		{"piece", "$day 起|开始", start},
		{"piece", "$date 起|开始", func(a []parts) parts { return start(a).only(a[0].isPoint()) }},
		{"piece", "from_now_on|从现在起|从现在开始|以后", is(parts{doubt: unlikely})},
		{"piece", "after $clock", func(a []parts) parts { return merge(a[0], parts{end: exactly(day)}) }},
		{"piece", "$clock 后|以后|之后", with(parts{end: exactly(day)})},
		{"piece", "$times", nil},
		{"times", "$timeofday $moretimes", func(a []parts) parts {
			rest := a[1]
			return merge(a[0], parts{also: &rest}).doubted(min(a[0].doubt, rest.doubt))
		}},
		{"piece", "twice a_day|daily ,? at? $times", func(a []parts) parts {
			return merge(a[0].doubted(sure), repeating(lengthOf(1, days))).only(a[0].also.also == nil)
		}},
		{"piece", "早晚 $clock", func(a []parts) parts {
			second := merge(a[0], during(evening))
			return merge(a[0], during(morning), parts{also: &second}).only(a[0].doubt == sure)
		}},
		{"moretimes", "and|&|and_at|,_and|和|、|跟 $timeofday", nil},
		{"moretimes", ",|and|&|和|、 $times", nil},
	}
}

func offsetRules() []rule {
	after := func(a []parts) parts {
		return merge(parts{offset: a[0].length}, a[1].doubted(sure)).only(a[1].doubt != unlikely || !a[1].at.bare)
	}
	before := func(a []parts) parts { return after([]parts{{length: a[0].length.negated()}, a[1]}) }
	weeksAfter := func(a []parts) parts { return after(a).only(a[0].length.units == weeks) } // "a week tomorrow"
	early := func(a []parts) parts { return parts{offset: a[0].length.negated()} }
	late := func(a []parts) parts { return parts{offset: a[0].length, later: true} }
	oneDay := parts{length: lengthOf(1, days)}
	return []rule{
		{"piece", "in? $length after|from $point", after},
		{"piece", "$length before|ahead_of|prior_to $point", before},
		{"piece", "the? day after $point", func(a []parts) parts { return after([]parts{oneDay, a[0]}) }},
		{"piece", "the? day before $point", func(a []parts) parts { return before([]parts{oneDay, a[0]}) }},
		{"piece", "$length on? $weekday", weeksAfter},
		{"piece", "$length $day", weeksAfter},
		{"piece", "$date 的? 前|之前 $amount", func(a []parts) parts { return before([]parts{a[1], a[0]}) }},
		{"piece", "$date 的? 后|之后 $amount", func(a []parts) parts { return after([]parts{a[1], a[0]}) }},
		{"piece", "$length before|earlier|early|sooner|ahead|in_advance|beforehand", early},
		{"piece", "提前|提早|往前|往前挪|往前推|earlier_by|forward|forward_by $length", early},
		{"piece", "早 $length", func(a []parts) parts { return early(a).only(a[0].doubt == sure) }},
		{"piece", "推迟|推后|延后|延迟|顺延|往后|往后推|往后挪|晚|迟|later_by|back|back_by $length", func(a []parts) parts {
			return late(a).doubted(unlikely).only(a[0].doubt != unlikely || a[0].length.units == minutes)
		}},
		{"piece", "push|postpone|delay|defer it|that|this? back? by|for? $length", func(a []parts) parts { return late(a).doubted(unlikely) }},
		{"piece", "just|only? once|one-off|one_time|只一次|就一次|仅一次|不重复|不要重复", is(parts{once: true, doubt: unlikely})},
		{"piece", "in_the? $meridiem", func(a []parts) parts { return a[0].doubted(unlikely).only(a[0].doubt == sure) }},
	}
}

// vagueRules match what is about time but cannot be worked out, so that the rest is not taken for the whole.
func vagueRules() []rule {
	vague := is(parts{vague: true})
	beside := is(parts{vague: true, doubt: unlikely})
	return []rule{
		{"piece", "in|after|every|next|the_next|for? a_few|few|several|some|几|好几|过几|这几|未来几|十几|几个|好几个|过几个 $unit later|ago|后|前|之后|以后?", func(a []parts) parts {
			return vague(a).only(a[0].doubt == sure)
		}},
		{"rough", "$han ~$han", func(a []parts) parts { return parts{}.only(a[1].n == a[0].n%10+1) }}, // 三四
		{"piece", "过? $rough $unit 后|前|之后|以后?", func(a []parts) parts { return vague(a).only(a[1].doubt == sure) }},
		{"piece", "最近|近 $amount", vague}, // past or to come?
		{"piece", "$rough 点 钟?", vague},
		{"piece", "in_a_bit|in_a_while|in_a_moment|in_a_little_while|一会|一会儿|过会|过会儿|待会|待会儿|等会|等会儿|稍后|改天", vague},
		{"piece", "before|after the? breakfast|lunch|dinner|work|school|class|bed|bedtime|sunrise|sunset|dark", vague},
		{"piece", "at sunrise|sunset|dawn|dusk|bedtime|breakfast|dinner", vague},
		{"piece", "下班|上班|放学|下课|起床|饭|早饭|午饭|晚饭|吃饭|睡|睡觉|日出|日落 前|后|之前|之后|以后|以前|时", vague},
		{"piece", "before|since $point", func(a []parts) parts { return vague(a).doubted(a[0].doubt) }},
		{"piece", "$int times a|an|per $unit", vague},
		{"piece", "twice a|an|per? $unit", vague},
		{"piece", "twice|cst|ist|上旬|中旬|下旬|月中|节假日|法定节假日|假期|单周|bimonthly", beside},
		{"piece", "the? end|start|beginning|middle of the|this|next week|day|month|year", vague},
		{"piece", "early|late|mid -? $date", func(a []parts) parts { return vague(a).only(a[0].day == 0 && a[0].weekdays == 0) }},
		{"piece", "except|excluding|not|but_not|unless|除了 on? public|bank? holidays|holiday|节假日", beside},
	}
}
