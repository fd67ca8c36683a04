package when

import (
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // containers often have no zone files
)

func zoneRules() []rule {
	// Abbreviations that name several zones, such as CST and IST, are left out.
	zones := []struct{ name, places, abbreviations string }{
		{"UTC", "universal|世界|世界标准|格林尼治|格林威治", "utc|gmt"},
		{"Asia/Shanghai", "beijing|shanghai|shenzhen|china|北京|上海|中国|国内", ""},
		{"Asia/Hong_Kong", "hong_kong|hk|香港", "hkt"},
		{"Asia/Taipei", "taipei|taiwan|台北|台湾", ""},
		{"Asia/Singapore", "singapore|新加坡", "sgt"},
		{"Asia/Tokyo", "tokyo|japan|东京|日本", "jst"},
		{"Asia/Seoul", "seoul|korea|首尔|韩国", "kst"},
		{"Asia/Bangkok", "bangkok|thailand|曼谷|泰国", ""},
		{"Asia/Kolkata", "india|delhi|mumbai|bangalore|印度", ""},
		{"Asia/Dubai", "dubai|迪拜", ""},
		{"Europe/Moscow", "moscow|莫斯科", "msk"},
		{"Europe/London", "london|uk|british|伦敦|英国", "bst"},
		{"Europe/Dublin", "dublin|ireland|irish|都柏林", ""},
		{"Europe/Lisbon", "lisbon|portugal|里斯本", ""},
		{"Europe/Paris", "paris|france|french|巴黎|法国", ""},
		{"Europe/Berlin", "berlin|munich|germany|german|central_european|柏林|德国|中欧", "cet|cest"},
		{"Europe/Amsterdam", "amsterdam|阿姆斯特丹|荷兰", ""},
		{"Europe/Madrid", "madrid|spain|马德里|西班牙", ""},
		{"Europe/Rome", "rome|italy|罗马|意大利", ""},
		{"Europe/Zurich", "zurich|swiss|苏黎世|瑞士", ""},
		{"Europe/Stockholm", "stockholm|sweden|瑞典", ""},
		{"America/New_York", "new_york|nyc|ny|boston|eastern|east_coast|纽约|美东|美国东部", "et|est|edt"},
		{"America/Toronto", "toronto|多伦多", ""},
		{"America/Chicago", "chicago|central|芝加哥|美国中部", "ct|cdt"},
		{"America/Denver", "denver|mountain|丹佛", "mst|mdt"},
		{"America/Los_Angeles", "los_angeles|la|san_francisco|sf|seattle|california|pacific|west_coast|洛杉矶|旧金山|西雅图|加州|美西|太平洋|美国西部", "pt|pst|pdt"},
		{"America/Vancouver", "vancouver|温哥华", ""},
		{"America/Sao_Paulo", "sao_paulo|são_paulo|圣保罗", ""},
		{"Australia/Sydney", "sydney|melbourne|悉尼|墨尔本", "aest|aedt"},
		{"Pacific/Auckland", "auckland|new_zealand|奥克兰|新西兰", "nzst|nzdt"},
	}
	rules := []rule{
		{"zone", "$iana time?", nil},
		{"zone", "utc|gmt $offset", func(a []parts) parts { return parts{zone: a[0].zone} }},
		{"isozone", "z", is(parts{zone: time.UTC})},
		{"isozone", "$offset", nil},
		{"offset", "$sign $digits", func(a []parts) parts {
			if a[1].width == 4 {
				return fixedZone(a[0].n, a[1].n/100, a[1].n%100)
			}
			return fixedZone(a[0].n, a[1].n, 0)
		}},
		{"offset", "$sign $digits ~: ~$pair", func(a []parts) parts { return fixedZone(a[0].n, a[1].n, a[2].n) }},
		{"sign", "+", is(whole(1))},
		{"sign", "-", is(whole(-1))},
	}
	for _, z := range zones {
		load := func([]parts) parts {
			zone, err := time.LoadLocation(z.name)
			return parts{zone: zone}.only(err == nil)
		}
		rules = append(rules, rule{"zone", z.places + " standard|daylight|当地? time|时间", load})
		if z.abbreviations != "" {
			rules = append(rules, rule{"zone", z.abbreviations + " time|时间?", load})
		}
	}
	return rules
}

func fixedZone(sign, hours, minutes int) parts {
	name := fmt.Sprintf("UTC+%02d:%02d", hours, minutes)
	if sign < 0 {
		name = strings.Replace(name, "+", "-", 1)
	}
	return parts{zone: time.FixedZone(name, sign*(hours*3600+minutes*60))}.only(hours <= 14 && minutes < 60)
}

var regions = []string{"africa", "america", "asia", "atlantic", "australia", "europe", "indian", "pacific"}

// scanZoneName reads a name from the zone database, such as America/New_York.
func scanZoneName(tokens []token) (parts, int) {
	if !slices.Contains(regions, tokens[0].text) {
		return parts{}, 0
	}
	name, n := "", 0
	for ; n < min(len(tokens), 9) && (n == 0 || tokens[n].glued); n++ {
		text := tokens[n].text
		if tokens[n].kind != letters && text != "/" && text != "_" {
			break
		}
		name += strings.ToUpper(text[:1]) + text[1:]
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return parts{}, 0
	}
	return parts{zone: zone}, n
}
