package planning

import (
	"context"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
)

// activity is what code knows about a kind of thing to do.
type activity struct {
	*lazy.Regexp
	outdoor bool
	length  time.Duration
	// first and last are the hours at which it may start, and usual the best of them.
	first, usual, last time.Duration
}

const h = time.Hour

var (
	anything   = activity{nil, false, 2 * h, 9 * h, 11 * h, 19 * h}
	activities = []activity{
		{pattern(`\b(?:breakfast|brunch)\b`, `早[饭餐茶]|早午餐`), false, h, 8 * h, 10 * h, 11*h + h/2},
		{pattern(`\blunch\b`, `午[饭餐]`), false, h + h/2, 11*h + h/2, 12*h + h/2, 14 * h},
		{pattern(`\b(?:dinner|supper|drinks|pub)\b`, `晚[饭餐]|火锅|聚餐|酒吧`), false, h + h/2, 17 * h, 18*h + h/2, 20*h + h/2},
		{pattern(`\b(?:cinema|movies?|film|theat(?:re|er)|concert|karaoke)\b`, `电影|话剧|音乐会|演出|唱歌`), false, 2*h + h/2, 13 * h, 19 * h, 20*h + h/2},
		{pattern(`\b(?:museums?|galler(?:y|ies)|exhibition|aquarium|cathedral|church|library|book ?(?:shop|store)|mall|spa)\b`, `[博美]\p{Han}[馆院]|展览|看个?展|科技馆|图书馆|书店|水族馆|海洋馆|商场|教堂`), false, 2 * h, 10 * h, 14 * h, 16 * h},
		{pattern(`\b(?:hik(?:e|ing)|beach|zoo|mountain|trail|golf|fishing|camping)\b`, `爬.{0,2}山|登山|徒步|海边|动物园|露营|钓鱼|郊游|长城`), true, 3 * h, 8 * h, 10 * h, 15 * h},
		{pattern(`\b(?:parks?|picnic|gardens?|gardening|walk|bike|cycling|tennis|football|playground|lake|river|castle|temple|palace|square|bridge|market|barbecue|bbq)\b`, `公园|野餐|植物园|散步|骑[车行]|网球|足球|烧烤|风筝|古镇|集市|[湖寺塔山宫街]$`), true, 2 * h, 8 * h, 10*h + h/2, 16*h + h/2},
		{pattern(`\b(?:run|running|jog|jogging)\b`, `跑个?步`), true, h, 7 * h, 9 * h, 18 * h},
		{pattern(`\b(?:gym|yoga|swim(?:ming)?|workout|groceries|grocery|shopping|laundry|clean(?:ing)?|haircut|errands|caf[eé]|coffee|read(?:ing)?|bak(?:e|ing))\b`, `健身|瑜伽|游个?泳|买菜|超市|购物|洗衣|打扫|大扫除|理发|咖啡|看书|羽毛球`), false, h + h/2, 9 * h, 15 * h, 19 * h},
	}
	// suggestions name what fills days of each mood. Their words are in locales, and name no place.
	suggestions = map[string][]string{
		"mixed": {"park", "museum", "cafe", "dinner"}, "outdoors": {"hike", "park", "cafe", "dinner"}, "culture": {"museum", "park", "books", "film"},
		"restful": {"brunch", "park", "books"}, "family": {"playground", "museum", "baking"},
	}
)

func activityOf(text string) (activity, bool) {
	for _, a := range activities {
		if a.MatchString(text) {
			return a, true
		}
	}
	return anything, false
}

// judgedActivity is activityOf, with the model's word on whether an unknown one is out of doors.
func judgedActivity(ctx context.Context, m tools.Model, text string) activity {
	a, known := activityOf(text)
	if !known && judge(ctx, m, tools.Question{
		Instruction: "Is this done indoors or outdoors?", Text: text, Choices: []string{"indoors", "outdoors"},
		Examples: [][2]string{{"Bowling", "indoors"}, {"Sailing", "outdoors"}, {"看望奶奶", "indoors"}, {"摘草莓", "outdoors"}},
	}) == "outdoors" {
		a.outdoor, a.last = true, 16*h
	}
	return a
}
