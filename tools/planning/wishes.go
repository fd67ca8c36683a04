package planning

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	wishesName = "read_wishes"
	maxDays    = 7
	maxWants   = 12
	// nowhere answers "where?".
	nowhere = "-"
)

type wishArgs struct {
	Request string `json:"request,omitempty" kind:"id"`
	Place   string `json:"place,omitempty" kind:"name" help:"the town or city"`
	When    string `json:"when,omitempty" kind:"time" help:"the days"`
	Mood    string `json:"mood,omitempty" kind:"piece" help:"what kind of days they are to be"`
}

// wishes are what somebody wants of some days.
type wishes struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
	// Days is the same span as an interval, and Dates as dates, which hold in any zone. Query looks for a trip's sights.
	Days   string  `json:"days"`
	Dates  string  `json:"dates"`
	Query  string  `json:"query"`
	Place  string  `json:"place"`
	Trip   bool    `json:"trip,omitempty"`
	Mood   string  `json:"mood,omitempty"`
	Limits []limit `json:"limits,omitempty"`
	Wants  []want  `json:"wants,omitempty"`
	// Avoid is what is not wanted, and Unread the clauses that code could make nothing of.
	Avoid     []string `json:"avoid,omitempty"`
	Unread    []string `json:"unread,omitempty"`
	Shortened bool     `json:"shortened,omitempty"`
}

// want is something to do. From and To, if set, are the time that it must lie in.
type want struct {
	Title string    `json:"title"`
	From  time.Time `json:"from,omitzero"`
	To    time.Time `json:"to,omitzero"`
	// Fixed reports that it starts at From.
	Fixed  bool          `json:"fixed,omitempty"`
	Length time.Duration `json:"length,omitempty"`
}

var (
	tripWords = pattern(`\b(?:trip|itinerary|getaway|city break|holiday|vacation|travel(?:l?ing)?|sightseeing)\b`, `旅[行游]|出游|攻略|自由行|[日天]游|度假`)
	destined  = pattern(`\b(?:trip|getaway|break|holiday|vacation|itinerary|travel(?:l?ing)?|flying|heading|off|going|be|am|i['’]m|we['’]re|days?|nights?|weekend|visit|stay|do|see) (?:to|in|for|around) (\pL[\pL .'’-]*)`,
		`\b(?:an?|my|our|the) (?:[\w-]+[ -]days? )?((?-i:\p{Lu}\pL+(?: \p{Lu}\pL+)?)) (?:trip|itinerary|weekend|getaway|visit)`, `\bvisiting ((?-i:\p{Lu})[\pL .'’-]*)`,
		`[去到在飞]\s*([^\s，。；、去到在]{2,8}?)\s*(?:玩|旅[行游]|度假|[待呆过住逛]|自由行|出差|的行程|的攻略|[\d一两二三四五六七][天日]|[，。；]|$)`,
		`([^\s，。；、的个份下排划做]{2,8}?)\s*(?:的)?(?:[\d一两二三四五六七][天日]|周末游|旅[行游]|自由行|攻略|之旅)`)
	placeEnd  = pattern(`\s(?:for|with|from|on|in|at|and|next|this|over|to|so|but|please|what|we|i)\b.*`, `\..*`)
	notAPlace = pattern(`^(?:me|us|my|our|the|an?|two|advance|bed|town|do|see|go|be|have|get|relax|visit|plan)\b`, `^(?:我|家|哪|周末|这|那|一|帮|安排|规划|计划|行程|时候)`)
	dayCount  = pattern(`\b(\d|one|two|three|four|five|six|seven|\d\d)[ -](?:full )?days?\b`, `(?:^|[^月\d])([\d一两二三四五六七八九十]+)(?:天|日游)`)
	clauseEnd = pattern(`[,，、：]|:\s|\s[-–—]\s|\b(?:and|but|plus|also|then)\b|&|还有|还[要想得]|以及|另外|然后|和`)
	planWords = pattern(`\b(?:plan|plans|planning|organi[sz]e|itinerary|schedule|sort out|map out|lay out|line up|sketch|ideas?|what (?:shall|should|can|could|to)|bored|don['’]?t know|not sure)\b|\bweekend\b`, `安排|规划|计划|行程|攻略|怎么[过玩]|干点?[啥什]|做点?[啥什]|排一?[下排]|干嘛|不知道|没想好|无聊`)
	wanting   = pattern(`^.*?\b(?:(?:want|like|love|need|have|got|hoping|wanna|gotta)(?: to)?|must|fit in|squeeze in|include|including|make time for|time for|fancy)\s+(?:fit in |go (?:to|for) |go |do )?`, `^.*?(?:想要?|(?:我|们|^)[要得]|打算|希望|包括|加上|留时间)去?`)
	unwanted  = pattern(`^(?:i |we )?(?:no|not|nothing|skip|avoid|without|don['’]?t (?:want|like)|hate)\b`, `^我?们?(?:不[想要去]+|别去?)`)
	article   = pattern(`^(?:(?:maybe|with|go to|go for|go|an?|the|some)\s+)+`, `^(?:也|还|去|一?[个趟次])+`, `(?:一下|吧)$`)
	courtesy  = pattern(`^(?:please|pls|thanks|thank you|hi|hey|hello|谢谢|你好)?$`)
	moods     = map[string]string{
		"outdoors": `\b(?:outdoors?|outside|active|sporty|nature|fresh air)\b|户外|出去走|大自然`, "restful": `\b(?:rest(?:ful)?|relax\w*|lazy|quiet|chill\w*|easy|slow|calm)\b|放松|休息|轻松|悠闲|别太累`,
		"culture": `\b(?:cultur\w+|arts?|arty)\b|文化|文艺`, "family": `\b(?:kids?|children|family|toddler)\b|孩子|带娃|亲子|遛娃`, "mixed": `\b(?:mix(?:ed)?|bit of everything|anything|surprise me)\b|都来点|都行|随便`,
	}
	moodOrder = []string{"outdoors", "culture", "restful", "mixed", "family"}
)

func wishesTool() tools.Tool {
	return tools.New(tools.Definition[wishArgs, wishes]{
		Spec: hidden(wishesName, "Read which days are to be planned, where, and what is wanted of them."), Prepare: readWishes, Run: asData[wishes],
	})
}

func readWishes(_ context.Context, call tools.Call, a wishArgs) (wishes, error) {
	request := words.Clip(a.Request, maxRequest)
	w := wishes{Trip: tripWords.MatchString(request)}
	away := destinationOf(request, call.Now)
	w.Trip = away != "" && !strings.EqualFold(away, call.City) || away == "" && w.Trip
	dated := w.setDays(a.When, request, call.Now)
	w.read(cutOut(request, away), call.Now, false)
	vague := away == "" && w.Mood == "" && len(w.Limits)+len(w.Wants)+len(w.Avoid)+len(w.Unread) == 0
	w.read(a.Mood, call.Now, true)
	if w.Place = cmp.Or(a.Place, away); !w.Trip {
		w.Place = cmp.Or(w.Place, call.City)
	}
	ask := func(param, key string, choices map[string]wishArgs, order ...string) error {
		question := &tools.Error{Code: tools.Missing, Param: param, Text: call.Lang.T("read_wishes.ask." + key), Hint: "ask for it"}
		for _, choice := range order {
			question.Choices = append(question.Choices, tools.Button{Label: call.Lang.T("read_wishes.choice." + choice), Request: tools.Ask(wishesName, choices[choice])})
		}
		return question
	}
	switch {
	case w.Place == "" && w.Trip:
		return w, ask("place", "destination", nil)
	case w.Trip && !dated:
		return w, ask("when", "when", map[string]wishArgs{
			"this_weekend": {a.Request, a.Place, "this weekend", a.Mood}, "next_weekend": {a.Request, a.Place, weekend(call.Now).AddDate(0, 0, 7).Format(time.DateOnly), a.Mood},
		}, "this_weekend", "next_weekend")
	case w.Trip && geo.IsPoint(w.Place): // no search can name its sights
	case w.Trip:
		w.Query = call.Lang.T("read_wishes.query", "Place", w.Place)
	case vague && w.Place == "":
		return w, ask("place", "place", map[string]wishArgs{"skip": {a.Request, nowhere, a.When, a.Mood}}, "skip")
	case vague && a.Mood == "":
		choices := map[string]wishArgs{}
		for _, mood := range moodOrder {
			choices[mood] = wishArgs{a.Request, a.Place, a.When, mood}
		}
		return w, ask("mood", "mood", choices, moodOrder[:4]...)
	}
	if w.Place == nowhere || refusal.MatchString(w.Place) {
		w.Place = ""
	}
	if !w.To.After(call.Now) {
		return w, &tools.Error{Code: tools.Failed, Text: call.Lang.T("read_wishes.past"), Hint: "those days are over"}
	}
	w.Days, w.Dates = interval(w.From, w.To), w.From.Format(time.DateOnly)
	if last := w.To.AddDate(0, 0, -1); last.After(w.From) {
		w.Dates += " to " + last.Format(time.DateOnly)
	}
	return w, nil
}

// destinationOf returns the town that a request goes to, as it is spelled there.
func destinationOf(request string, now time.Time) string {
	for _, span := range slices.Backward(when.Find(request, now)) {
		if strings.Contains(span.Text, "周") || !dayCount.MatchString(span.Text) && !strings.HasPrefix(request[span.End:], "游") && !strings.Contains(strings.ToLower(span.Text), "weekend") {
			request = request[:span.Start] + "，" + request[span.End:]
		}
	}
	for _, m := range destined.FindAllStringSubmatch(request, -1) {
		name := without(strings.Join(m[1:], ""), placeEnd)
		if _, isActivity := activityOf(name); name != "" && !isActivity && !notAPlace.MatchString(name) && len(strings.Fields(name)) <= 3 && len(when.Find(name, now)) == 0 {
			return capital(name)
		}
	}
	return ""
}

// weekend returns the Saturday of the weekend that is still worth planning.
func weekend(now time.Time) time.Time {
	const tooLate = 17
	if now.Weekday() == time.Sunday && now.Hour() < tooLate {
		return clock.Midnight(now).AddDate(0, 0, -1)
	}
	return clock.Midnight(now).AddDate(0, 0, int(time.Saturday-now.Weekday()))
}

// setDays takes the days from an answer, or else from the first clause that names any and is not a wish or a limit.
func (w *wishes) setDays(answer, request string, now time.Time) (dated bool) {
	w.From = weekend(now)
	w.To = w.From.AddDate(0, 0, 2)
	for i, clause := range slices.Concat([]string{answer}, sentences(strings.NewReplacer(",", ";", "，", "；", ": ", "; ", "：", "；").Replace(request))) {
		_, isActivity := activityOf(clause)
		if i > 1 && (isActivity || len(limitsOf(clause, *w, now)) > 0) {
			continue
		}
		for _, span := range when.Find(dayCount.ReplaceAllString(clause, " "), now) {
			r, err := when.Parse(span.Text, now)
			if err != nil || span.Unclear || !r.HasDate {
				continue
			}
			from, to := clock.Midnight(r.Time), clock.Midnight(r.Time).AddDate(0, 0, 1)
			if r.End.After(to) {
				to = clock.Midnight(r.End.Add(-time.Minute)).AddDate(0, 0, 1)
			}
			if !dated {
				w.From, w.To, dated = from, to, true
			} else if to.After(w.To) {
				w.To = to
			}
			if i == 0 && from.Weekday() == time.Saturday && answer == from.Format(time.DateOnly) {
				w.To = from.AddDate(0, 0, 2)
			}
		}
		if dated {
			break
		}
	}
	if g := groups(dayCount, request); g != nil {
		if count, _ := numeral.Read(strings.ToLower(g[0])); count != nil && count.IsInt() && count.Sign() > 0 {
			w.To = w.From.AddDate(0, 0, int(min(count.Num().Int64(), maxDays+1)))
		}
	}
	if w.From.Before(clock.Midnight(now)) && w.To.After(now) {
		w.From = clock.Midnight(now)
	}
	if last := w.From.AddDate(0, 0, maxDays); w.To.After(last) {
		w.To, w.Shortened = last, true
	}
	return dated
}

// read takes the limits, the mood and the things to do from a text's clauses. In an answer, any clause is something to do.
func (w *wishes) read(text string, now time.Time, isAnswer bool) {
	for _, sentence := range sentences(text) {
		listing := isAnswer
		for _, clause := range clauseEnd.Split(sentence, -1) {
			clause = without(tidy(clause), polite)
			_, isActivity := activityOf(clause)
			limits, mood := limitsOf(clause, *w, now), moodOf(clause)
			switch {
			case courtesy.MatchString(clause):
			case len(limits) > 0 && (!isActivity || unwanted.MatchString(clause)):
				w.Limits, listing = append(w.Limits, limits...), false
			case unwanted.MatchString(clause) && (isActivity || mood == ""):
				w.Avoid = append(w.Avoid, clause)
			case !isActivity && mood != "":
				w.Mood = cmp.Or(w.Mood, mood)
			case !isActivity && (planWords.MatchString(clause) || tripWords.MatchString(clause) || dayCount.MatchString(clause)):
			case isActivity || listing || wanting.MatchString(clause):
				next := w.wantOf(clause, now)
				if listing = true; len(words.Terms(next.Title)) > 0 && len(w.Wants) < maxWants {
					w.Wants = append(w.Wants, next)
				}
			case len(words.Terms(timingOf(clause, now).rest)) > 2 && !w.Trip:
				w.Unread = append(w.Unread, clause)
			}
		}
	}
}

func moodOf(text string) string {
	for _, mood := range moodOrder {
		if pattern(moods[mood]).MatchString(text) {
			return mood
		}
	}
	return ""
}

var planLead = pattern(`^.*\b(?:plan|weekend|itinerary|trip)\b.*?\b(?:with|around|including)\b`)

func (w *wishes) wantOf(clause string, now time.Time) want {
	said := timingOf(clause, now)
	wanted := want{Title: capital(words.Clip(without(said.rest, planLead, wanting, article), 60)), Length: said.length}
	if r, ok := w.within(said.phrase, now); ok {
		wanted.From, wanted.To, wanted.Fixed = r.Time, r.End, r.HasClock
		if r.HasClock && !r.End.IsZero() {
			wanted.Length = r.End.Sub(r.Time)
		}
	}
	return wanted
}

// within reads a phrase such as "Sunday morning" as a time in the planned days.
func (w *wishes) within(phrase string, now time.Time) (when.Reading, bool) {
	for _, base := range []time.Time{now, w.From, w.From.Add(-time.Minute)} {
		if r, err := when.Parse(phrase, base); err == nil && r.Time.Before(w.To) && (!r.Time.Before(w.From) || r.End.After(w.From)) {
			return r, true
		}
	}
	return when.Reading{}, false
}
