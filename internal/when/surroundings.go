package when

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
)

// surroundings holds the words that tell, from beside a phrase, whether it is a time and whether it is whole.
type surroundings struct {
	stops, determiners, counted, labels wordList
	cuesBefore, cuesAfter, degrees      wordList
	strayLeft, strayRight, links        wordList
	everyWords, joiners, lasting        wordList
	rejections, moves                   wordList
	skipsBefore, skipsAfter             wordList
	addsBefore, addsAfter               wordList
	idioms, takeOne                     wordList
	compounds                           [][2]wordList
}

var neighbours = lazy.Func(func() *surroundings {
	pair := func(left, right string) [2]wordList { return [2]wordList{newWordList(left), newWordList(right)} }
	return &surroundings{
		// Words that may follow a time, and that no number counts.
		stops: newWordList(`to and or but so then please pls plz instead thanks thx re about for with w that if when
			i i'm we you it is was not ok okay works actually sorry maybe too also at on in my the a an of
			remind tell send ping wake call check post let's has as`),
		determiners: newWordList("the a an my our your his her their its good this that some any per"),
		// What a number before it counts or ranks, besides English plurals.
		counted: newWordList(`% people ppl person pax percent kg km mph x k more different floor one time item mail email place page
			line option reminder message result row try attempt street st avenue ave grade century anniversary birthday
			个 位 人 份 件 张 本 条 只 台 杯 瓶 盒 包 片 粒 颗 斤 块 元 岁 度 楼 层 封 家 项 米 公里 万 千 百 倍 名 起 下 定 些 直 样 共 趟 遍 场 节 顿`),
		labels:     newWordList("room no no. number # version v gate floor page chapter line bus route level item option seat table ticket 第 房间"),
		cuesBefore: newWordList("remind_me remind_us wake_me wake_me_up ping_me alarm timer free busy due weather forecast"),
		cuesAfter:  newWordList("提醒 叫 喊 通知"),
		// What makes 一点 "a little".
		degrees: newWordList("快 慢 早 晚 多 少 好 大 小 有 差 高 低 长 短 轻 重 迟 气 单 细 这 那 前 后"),

		strayLeft:  newWordList("next last other past half quarter before after until till since between 下下 隔 半 差 闰 农历 阴历"),
		strayRight: newWordList("before after past ago week fortnight o'clock 前 之前 以前 后 之后 以后 多 半 点多 刻 初 底 末"),
		links:      newWordList("or and to - / : . 或 或者 到 至 和"),
		everyWords: newWordList("every each 每 每隔 每逢"),
		joiners:    newWordList("and or & / - to of the 和 或 或者 到 至 、"),
		// What makes a following 到 "until".
		lasting:    newWordList("停 续 音 闭 留 止 持"),
		rejections: newWordList("not instead_of rather_than isn't 不是 不要 别 不在"),
		moves:      newWordList("move change push shift reschedule switch moved 改 挪 换 推迟 提前 调"),
		// What leaves out one occurrence, or asks for one more.
		skipsBefore: newWordList("skip skipping except cancel 跳过 取消 除了"),
		skipsAfter:  newWordList("不用 就不 不要 不去 不发 不提醒 别提醒 别叫 跳过 取消 除外"),
		addsBefore:  newWordList("also 再加 加上"),
		addsAfter:   newWordList("too 也要 也提醒"),
		// Words in which 一 is no number, unless what comes before takes it: 周一下午.
		idioms:  newWordList("一下 一起 一定 一些 一直 一样 一共 一块"),
		takeOne: newWordList("周 星期 礼拜 十 廿 初"),

		// Ordinary words that a phrase may not begin or end inside.
		compounds: [][2]wordList{
			pair("周天 期天 拜天", "气"),
			pair("周日 期日 拜日", "程 历 报 期 志 记 常"),
			pair("周一 期一 拜一", "起 定 共 样 直 些 般 趟 切"),
			pair("一 二 三 四 五 六", "次 个 岁 遍"),
			pair("老 小 姓 圆 四", "周"),
			pair("第", "一 二 三 四 五 六 七 八 九 十 两 1 2 3 4 5 6 7 8 9"),
			pair("号", "线 楼 门 码 房 院 床 位 口 馆 厅 桌 电池 选手 车 机"),
			pair("点", "点 儿 建议 意见 要求 原因 理由 内容 都 也"),
			pair("一点", "心 事 东西 钱"),
			pair("时", "间 代 期 区 刻 尚"),
			pair("一时", "半 之"),
			pair("月", "饼 亮 光 薪 供"),
			pair("年", "级 龄 薪"),
			pair("周", "岁 年 围 边"),
			pair("晚", "饭 餐 会 安 点 些"),
			pair("早上 晚上 上午 中午 下午", "好"),
			pair("下午", "茶"),
			pair("分", "之 钱 享 析"),
			pair("前", "往 台 端 面 提"),
			pair("后", "台 端 面 续 勤"),
			pair("多", "喝 吃 穿 带 买 少 云"),
			pair("起", "床 来 飞 草"),
			pair("内", "容 部"),
			pair("的", "确 士"),
			pair("出 发 体 表 实 呈", "现在"),
			pair("现 正 存 实 关 由 对 至 等 低 高 大 小 终 属", "在 于"),
			pair("预 合 节 续 签 纽 违", "约"),
			pair("以 之 然 最 饭 午", "后"),
			pair("目 之 以 提 当", "前天 前日 前年"),
			pair("证 声 聪", "明"),
			pair("说 表 发", "明上 明中 明下"),
			pair("一 楼 以 线 马 晚 早 网 路", "下周 上周 下个 上个 下月 上月"),
		},
	}
})

func (f *finder) token(at int) token {
	if at < 0 || at >= len(f.tokens) {
		return token{text: "\n"}
	}
	return f.tokens[at]
}

func (f *finder) follows(list wordList, at int) bool  { return list.after(f.tokens, at) > 0 }
func (f *finder) precedes(list wordList, at int) bool { return list.before(f.tokens, at) > 0 }

// splits reports whether the boundary before a token lies inside a word, a number or a sum.
func (f *finder) splits(at int) bool {
	left, right := f.token(at-1), f.token(at)
	if !right.glued {
		return false
	}
	inRun := func(t token) bool { return t.kind == letters || t.kind == digits }
	binds := func(t token) bool { return t.kind == mark && strings.ContainsAny(t.text, "./:*+=×^_-") }
	switch {
	case inRun(left) && inRun(right),
		left.kind == digits && binds(right) && f.token(at+1).kind == digits && f.token(at+1).glued,
		right.kind == digits && binds(left) && f.token(at-2).kind == digits && left.glued,
		right.kind == digits && strings.ContainsAny(left.text, "$€£¥#"):
		return true
	}
	for _, c := range f.compounds {
		// "看一下周五" is 一下 and 周五, so a phrase may not start at that 下.
		if f.follows(c[1], at) && f.precedes(c[0], at) {
			return true
		}
	}
	return false
}

// isIdiom reports whether a token begins a word such as the 一下 of 看一下周五.
func (f *finder) isIdiom(at int) bool {
	mayDay := f.token(at-1).text == "五" && !f.precedes(f.takeOne, at-1)
	return f.follows(f.idioms, at) && !f.precedes(f.takeOne, at) && !mayDay
}

func (f *finder) isNumber(at int) bool {
	if at < 0 || at >= len(f.tokens) {
		return false
	}
	_, length := scanHan(f.tokens[at:])
	return f.tokens[at].kind == digits || length > 0
}

// isNoun reports whether a token is an English word that could be what the words before it describe.
func (f *finder) isNoun(at int) bool { return f.token(at).kind == letters && !f.follows(f.stops, at) }

// isCounted reports whether a token is what a number before it counts: "3 eggs", "4 ppl", "三个".
func (f *finder) isCounted(at int) bool {
	text := f.token(at).text
	return f.follows(f.counted, at) || f.isNoun(at) && len(text) > 2 && strings.HasSuffix(text, "s") && !strings.HasSuffix(text, "ss")
}

func (f *finder) mayStart(at int) bool {
	t := f.tokens[at]
	if t.kind != digits && !compiled().known[t.text] && !f.isNumber(at) && f.token(at+1).text != "/" {
		return false
	}
	switch t.text {
	case "to", "-", "ending", "but", "come", "在", "于":
		return (t.text == "在" || t.text == "于") && !f.splits(at)
	case "到", "至":
		return f.precedes(f.lasting, at)
	case "not", "no":
		return f.followUp
	}
	// A Chinese numeral is read from its first character.
	return !f.splits(at) && (t.kind != han || !f.isNumber(at) || !t.glued || f.token(at-1).kind != han || !f.isNumber(at-1))
}

// mayEnd keeps a number at either end of a phrase out of it, if it counts something else.
func (f *finder) mayEnd(h hit) bool {
	if f.splits(h.to) {
		return false
	}
	first, last := f.tokens[h.from], f.tokens[h.to-1]
	if last.text == ")" && !strings.ContainsAny(f.span(h).Text, "(（") {
		return false
	}
	if last.text == "起" && f.token(h.to-2).text == "一" && !h.parts.repeats() { // 下周一起吃饭
		return false
	}
	isFigure := func(t token) bool { return t.kind == digits || t.kind == han && f.isNumber(h.to-1) }
	endsBare := h.parts.at.bare && (isFigure(last) || last.kind == letters && isSpelledNumber(last))
	switch {
	case endsBare && f.isCounted(h.to):
		return false
	case endsBare && (f.isNoun(h.to) || f.token(h.to).kind == han && !f.followUp && !f.follows(f.cuesAfter, h.to)):
		return f.hasAt(h)
	case endsBare && last.kind == han && !f.followUp:
		return false
	case isFigure(last) && h.parts.weekdays == 0 && f.token(h.to).kind != letters && f.follows(f.counted, h.to) &&
		!strings.ContainsAny(f.token(h.to).text, "起下定"):
		return false
	case h.parts.day != 0 && h.parts.month == 0 && last.kind == letters && f.follows(f.counted, h.to) && f.token(h.to).kind == letters:
		return false
	case h.parts.at.bare && first.kind == digits && h.to-h.from > 1 && !h.parts.end.set && h.parts.at.part == "" && !f.followUp:
		return !f.isNoun(h.from-1) || f.precedes(f.cuesBefore, h.from)
	}
	return true
}

func isSpelledNumber(t token) bool {
	return len(newParser([]token{t}).matches(compiled().symbols["spelled"], 0)) > 0
}

// hasAt reports whether the number that ends a phrase is led by "at".
func (f *finder) hasAt(h hit) bool {
	for at := h.to - 2; at >= max(h.from, h.to-5); at-- {
		if text := f.tokens[at].text; text == "at" || text == "@" {
			return true
		}
	}
	return false
}

// isMeant weighs words that are often no time at all.
func (f *finder) isMeant(h hit) bool {
	cued := f.precedes(f.cuesBefore, h.from)
	switch {
	case h.parts.doubt == sure:
		return true
	case h.parts.doubt == attribute:
		article := h.parts.length.set() && f.isNumber(h.from-1) // "$5 a month"
		return cued || !article && !f.precedes(f.determiners, h.from) && !f.isNoun(h.to)
	case f.precedes(f.degrees, h.from) && f.tokens[h.from].kind == han && h.parts.at.set, f.precedes(f.labels, h.from) && !f.followUp:
		return false
	case f.followUp:
		return f.isFollowUp(h)
	case f.follows(f.cuesAfter, h.to):
		return f.tokens[h.to-1].kind == han && !h.parts.at.bare || strings.Contains(f.span(h).Text, "/")
	}
	return cued && !f.isNoun(h.to)
}

// isFollowUp weighs an unlikely phrase in a follow-up, where it counts if it stands alone.
func (f *finder) isFollowUp(h hit) bool {
	p, first := h.parts, f.tokens[h.from]
	switch {
	case p.offset.set() || p.except != 0 || p.extra != 0 || p.zone != nil:
		return true
	case f.isNoun(h.to) || f.isCounted(h.to) && p.at.bare, f.precedes(f.determiners, h.from), f.precedes(f.labels, h.from) && f.token(h.from-1).text != "no":
		return false
	case p.at.bare && first.kind == han: // 一 is in many words
		return f.token(h.to).kind != han && f.precedes(f.moves, h.from-1)
	case p.at.bare && first.text == "one":
		return f.token(h.from-1).kind != letters || f.token(h.from-1).text == "it" || f.token(h.from-1).text == "to"
	case p.flip != either, p.month != 0 && p.day == 0:
		return f.token(h.from-1).text != "i" && f.token(h.to).text != "i"
	}
	return true
}

// isMove reports whether "from 3 to 4" gives an old and a new time rather than a range.
func (f *finder) isMove(h hit) bool {
	if h.parts.until == nil && !h.parts.end.set || h.parts.openEnd || f.token(h.from-1).text == "to" {
		return false
	}
	for at := max(h.from-6, 0); at < h.from; at++ {
		if f.follows(f.moves, at) && f.tokens[at].kind == letters {
			return true
		}
	}
	return false
}

// isAside reports whether a time in a follow-up is not meant to take the place of the earlier one:
// "skip tomorrow", "also at 5", or the 10 of "in 10".
func (f *finder) isAside(h hit) bool {
	p := h.parts
	skips := p.hasDate() && (f.precedes(f.skipsBefore, h.from) || !p.hasTime() && f.follows(f.skipsAfter, h.to))
	adds := (p.hasDate() || p.hasTime()) && (f.precedes(f.addsBefore, h.from) || f.follows(f.addsAfter, h.to) && !f.isNoun(h.to+1))
	return skips || adds || p.at.bare && f.token(h.from-1).text == "in"
}

func (f *finder) isRejected(h hit) bool {
	// "not Friday" rejects a day, while "not on Fridays" narrows a repeat.
	if first := f.tokens[h.from].text; first == "not" || first == "no" {
		return false
	}
	return f.precedes(f.rejections, h.from)
}

// isStray reports whether the tokens from one on are a number that could be an hour or a day, and returns their end.
func (f *finder) isStray(at int) (int, bool) {
	if !f.isNumber(at) {
		return at, false
	}
	value, length := scanHan(f.tokens[at:])
	if length == 0 {
		value, length = scanDigits(f.tokens[at:])
	}
	return at + length, length > 0 && value.n < 100 && !f.isCounted(at+length)
}

// strayBefore returns where the time-like words before a hit begin.
func (f *finder) strayBefore(h hit, floor int) int {
	if n := f.strayLeft.before(f.tokens, h.from); n > 0 {
		return h.from - n
	}
	// "every third blue moon friday", but not "check every site on friday".
	for at := h.from - 1; at >= max(floor, h.from-4) && f.tokens[at].kind != mark && !h.parts.repeats(); at-- {
		if f.follows(f.everyWords, at) && (at == h.from-1 || compiled().known[f.tokens[at+1].text] && f.tokens[at].kind == letters) {
			return at
		}
	}
	at := h.from - 1
	if f.precedes(f.links, h.from) && h.parts.at.set && f.isNumber(h.from) && f.token(at).text != "to" {
		at--
	}
	if _, stray := f.isStray(at); stray && at >= floor && f.tokens[at].kind == digits && !f.precedes(f.labels, at) && !f.splits(at) &&
		!f.follows(f.stops, h.from) && !f.followUp {
		return at
	}
	return h.from
}

// strayAfter returns where the time-like words after a hit end.
func (f *finder) strayAfter(h hit, ceiling int) int {
	if f.tokens[h.to-1].text == "的" || f.tokens[h.to-1].text == "s" && f.token(h.to-2).text == "'" {
		return h.to
	}
	if n := f.strayRight.after(f.tokens, h.to); n > 0 && !f.splits(h.to+n) {
		return h.to + n
	}
	if f.isNoun(h.to) && f.token(h.to+1).text == "time" && h.parts.at.set && f.token(h.to+2).text != "to" { // a zone that is not known
		return h.to + 2
	}
	at := h.to
	if text := f.token(at).text; text == "at" || f.follows(f.links, at) && text != ":" && text != "." && text != "-" {
		at += max(f.links.after(f.tokens, at), 1)
	} else if h.parts.at.set && !f.token(at).glued || h.parts.in.set() {
		return h.to
	}
	end, stray := f.isStray(at)
	if stray && end <= ceiling && (f.tokens[at].kind == digits || f.token(end).kind != han || f.token(end).text == "次") {
		return end
	}
	return h.to
}

// touch reports whether two hits are one phrase that the grammar could not read as a whole.
func (f *finder) touch(a, b hit) bool {
	if f.followUp && (f.isRejected(a) || f.isRejected(b) || f.isMove(hit{from: a.from, parts: parts{end: exactly(0)}})) {
		return false
	}
	if last := f.tokens[a.to-1].text; a.to == b.from && (last == "的" || last == "s") {
		return false
	}
	return a.to+f.joiners.after(f.tokens, a.to) >= b.from
}
