package when

import "strings"

// festivalRules names days. Where countries differ, the day is that of China and the United States.
func festivalRules() []rule {
	const monday, thursday, sunday weekdaySet = 1 << 0, 1 << 3, 1 << 6
	festivals := []struct {
		english, chinese string
		dateParts
	}{
		{"new_year's_day|new_years_day|new_year_day|new_year's|new_years|new_year", "元旦|元旦节", dateParts{month: 1, day: 1}},
		{"valentine's_day|valentines_day|valentine's|valentines", "情人节", dateParts{month: 2, day: 14}},
		{"women's_day|womens_day|international_women's_day", "妇女节|三八节|三八妇女节", dateParts{month: 3, day: 8}},
		{"", "植树节", dateParts{month: 3, day: 12}},
		{"st_patrick's_day|st._patrick's_day|saint_patrick's_day|st_patricks_day", "", dateParts{month: 3, day: 17}},
		{"april_fools|april_fools_day|april_fools'_day|april_fool's_day", "愚人节", dateParts{month: 4, day: 1}},
		{"earth_day", "地球日", dateParts{month: 4, day: 22}},
		{"may_day|international_workers'_day|international_workers_day", "劳动节|五一|五一节|五一劳动节", dateParts{month: 5, day: 1}},
		{"", "青年节|五四青年节", dateParts{month: 5, day: 4}},
		{"children's_day", "儿童节|六一儿童节", dateParts{month: 6, day: 1}},
		{"juneteenth", "", dateParts{month: 6, day: 19}},
		{"independence_day", "", dateParts{month: 7, day: 4}},
		{"", "建军节", dateParts{month: 8, day: 1}},
		{"", "教师节", dateParts{month: 9, day: 10}},
		{"", "国庆|国庆节", dateParts{month: 10, day: 1}},
		{"halloween", "万圣夜|万圣节", dateParts{month: 10, day: 31}},
		{"veterans_day|singles_day|singles'_day", "双十一|双11|光棍节", dateParts{month: 11, day: 11}},
		{"christmas_eve|xmas_eve", "平安夜", dateParts{month: 12, day: 24}},
		{"christmas|christmas_day|xmas|xmas_day", "圣诞节|圣诞", dateParts{month: 12, day: 25}},
		{"boxing_day", "", dateParts{month: 12, day: 26}},
		{"new_year's_eve|new_years_eve|new_year_eve|nye", "跨年夜", dateParts{month: 12, day: 31}},

		{"martin_luther_king_day|martin_luther_king_jr_day|martin_luther_king_jr._day|mlk_day", "", dateParts{month: 1, nth: 3, weekdays: monday}},
		{"presidents_day|presidents'_day|president's_day", "", dateParts{month: 2, nth: 3, weekdays: monday}},
		{"mother's_day|mothers_day", "母亲节", dateParts{month: 5, nth: 2, weekdays: sunday}},
		{"memorial_day", "", dateParts{month: 5, nth: -1, weekdays: monday}},
		{"father's_day|fathers_day", "父亲节", dateParts{month: 6, nth: 3, weekdays: sunday}},
		{"labor_day", "", dateParts{month: 9, nth: 1, weekdays: monday}},
		{"columbus_day", "", dateParts{month: 10, nth: 2, weekdays: monday}},
		{"thanksgiving|thanksgiving_day", "感恩节", dateParts{month: 11, nth: 4, weekdays: thursday}},
		{"black_friday", "黑色星期五", dateParts{month: 11, nth: 4, weekdays: thursday, feast: feast{plus: 1}}},
		{"cyber_monday", "", dateParts{month: 11, nth: 4, weekdays: thursday, feast: feast{plus: 4}}},

		{"ash_wednesday", "", dateParts{feast: feast{easter: true, plus: -46}}},
		{"palm_sunday", "", dateParts{feast: feast{easter: true, plus: -7}}},
		{"good_friday", "", dateParts{feast: feast{easter: true, plus: -2}}},
		{"easter|easter_day|easter_sunday", "复活节", dateParts{feast: feast{easter: true}}},
		{"easter_monday", "", dateParts{feast: feast{easter: true, plus: 1}}},

		{"chinese_new_year|lunar_new_year|spring_festival", "春节|农历新年", dateParts{lunar: true, month: 1, day: 1}},
		{"lantern_festival", "元宵节", dateParts{lunar: true, month: 1, day: 15}},
		{"dragon_boat_festival", "端午|端午节", dateParts{lunar: true, month: 5, day: 5}},
		{"qixi", "七夕|七夕节", dateParts{lunar: true, month: 7, day: 7}},
		{"", "中元节", dateParts{lunar: true, month: 7, day: 15}},
		{"mid-autumn_festival|mid_autumn_festival|moon_festival", "中秋|中秋节", dateParts{lunar: true, month: 8, day: 15}},
		{"", "重阳|重阳节", dateParts{lunar: true, month: 9, day: 9}},
		{"", "腊八|腊八节", dateParts{lunar: true, month: 12, day: 8}},
		{"chinese_new_year's_eve|lunar_new_year's_eve", "除夕|除夕夜|大年三十|年三十", dateParts{lunar: true, month: 12, day: -1}},
		{"qingming|qingming_festival", "清明|清明节", dateParts{feast: feast{term: "清明"}}},
	}
	var rules []rule
	for _, f := range festivals {
		if f.english != "" {
			rules = append(rules, rule{"festival", "the? " + f.english, is(onDate(f.dateParts).doubted(attribute))})
		}
		if f.chinese != "" {
			rules = append(rules, rule{"festival", f.chinese + " 那天|当天?", is(onDate(f.dateParts))})
		}
	}
	// The terms that are also words for weather (小雪, 雨水) are left out.
	for _, term := range strings.Fields("立春 惊蛰 春分 谷雨 立夏 芒种 夏至 立秋 秋分 霜降 立冬 冬至") {
		rules = append(rules, rule{"festival", term + " 那天|当天?", is(onDate(dateParts{feast: feast{term: term}}))})
	}
	return rules
}
