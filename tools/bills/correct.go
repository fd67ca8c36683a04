package bills

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// rule is a fact in memory that files a merchant under a category.
type rule struct {
	bill.Rule
	fact string
}

// rules reads an owner's facts, so that one who forgets a rule is rid of it. The newest comes first.
func (o Options) rules(ctx context.Context, owner string) ([]rule, error) {
	facts, err := o.Memory.Facts(ctx, owner)
	var rules []rule
	for _, fact := range facts {
		if r, ok := bill.ParseRule(fact.Text); ok && r.Who != "" && (!r.Own || r.Firm && strings.Contains(fact.Text, "“")) {
			rules = append(rules, rule{r, fact.Text})
		}
	}
	return rules, err
}

type correctArgs struct {
	Correction string `json:"correction" kind:"message" help:"which payment or merchant, and its right category, in the user's words"`
}

// correction is a rule as it will be remembered.
type correction struct {
	Rule string `json:"rule"`
}

var notCorrection = lazy.Compile(`(?i)^\W*(?:remember|note|remind|add|what|how|why|which|is|was)\b|\blist\b|[?？吗]\s*$|^(?:请|帮我)?记[住一下]|提醒|清单|多少|是不是`)

func (o Options) correctTool() tools.Tool {
	return tools.New(tools.Definition[correctArgs, correction]{
		Spec: tools.Spec{
			Name: correctName, Description: "Move a payment or a merchant in the user's bills to another spending category.", Effect: tools.Local, Timeout: time.Minute,
			Claims: func(message string, likeliest tools.Spec) bool {
				r, ok := bill.ParseRule(message)
				likely := likeliest.Name == summarizeName || likeliest.Name == correctName
				return ok && !r.Own && !notCorrection.MatchString(message) && (likely || r.Cents > 0 && (r.Lasting || r.Who != "" && likeliest.Name == "") || r.Firm && r.Lasting)
			},
		},
		Examples: examplesOf(correctName),
		Prepare:  o.resolve,
		Preview:  func(_ tools.Caller, c correction) string { return c.Rule },
		Run:      o.correct,
	})
}

// resolve finds the payments that a correction means, and words its rule.
func (o Options) resolve(ctx context.Context, call tools.Call, a correctArgs) (correction, error) {
	refuse := func(key string, pairs ...any) (correction, error) {
		return correction{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T(key, pairs...), Hint: "the correction names no payment and category that can be found"}
	}
	r, ok := bill.ParseRule(a.Correction)
	whole, found := bill.ParseRule(call.Message)
	if !ok {
		r, ok = whole, found
	}
	if !ok {
		return refuse("correct_bill.ask.correction")
	}
	d, err := o.open(ctx, call, args{})
	if _, noBills := errors.AsType[*tools.Error](err); err != nil && (!noBills || r.Who == "") {
		return correction{}, err
	}
	if err == nil {
		meant := d.ledger.Select(bill.Period{}, r.Fits)
		if len(meant) == 0 && r.Cents > 0 { // the person may know the payee by another name
			r = r.For("")
			meant = d.ledger.Select(bill.Period{}, r.Fits)
		}
		switch other := slices.IndexFunc(meant, func(e *bill.Entry) bool { return e.Name() != meant[0].Name() }); {
		case len(meant) == 0 && r.Who == "":
			return refuse("bills.no_such_amount", "Amount", bill.Money(r.Cents, ""))
		case len(meant) == 0 && !r.Lasting && !whole.Lasting:
			return refuse("bills.no_such", "Name", r.Who)
		case r.Who == "" && other >= 0:
			return refuse("bills.which", "First", d.item(meant[0]), "Second", d.item(meant[other]))
		case r.Who == "":
			r = r.For(string([]rune(meant[0].Name())[:min(50, len([]rune(meant[0].Name())))]))
		}
		if r.Cents > 0 {
			r.Cents = meant[0].Cents
		}
	}
	key := "bills.rule_amount"
	if r.Cents == 0 || r.Lasting || whole.Lasting {
		key = "bills.rule"
	}
	// The person's own word for the category is kept, so that "forget the rent rule" finds it.
	who := strings.NewReplacer("“", " ", "”", " ", "\n", " ").Replace(r.Who)
	text := call.Lang.T(key, "Who", who, "Amount", bill.Decimal(r.Cents), "Category", r.Word)
	if kept, ok := bill.ParseRule(text); !ok || kept.Subject != r.Subject {
		return refuse("correct_bill.ask.correction")
	}
	return correction{text}, nil
}

func (o Options) correct(ctx context.Context, call tools.Call, c correction) (tools.Result, error) {
	r, _ := bill.ParseRule(c.Rule)
	known, err := o.rules(ctx, call.Owner)
	if err != nil {
		return tools.Result{}, err
	}
	statement := memory.Statement{Text: c.Rule}
	if i := slices.IndexFunc(known, func(k rule) bool { return k.Same(r) }); i >= 0 {
		statement.Replaces = known[i].fact
	}
	change, err := memory.Learn(ctx, o.Store, call, []memory.Statement{statement})
	if err != nil {
		return tools.Result{}, err
	}
	receipt := change.Receipt(call.Caller)
	if receipt == "" {
		receipt = call.Lang.T("remember.known", "Text", c.Rule)
	}
	result := tools.Result{Card: receipt, Writes: change.Writes, Data: tools.JSON(c)}
	d, err := o.open(ctx, call, args{})
	if _, noBills := errors.AsType[*tools.Error](err); noBills {
		return result, nil
	} else if err != nil {
		return result, err
	}
	period := d.shelf.Period
	if len(d.ledger.Select(period, r.Fits)) == 0 {
		period = bill.Period{}
	}
	d.sort()
	before := bill.Summarize(d.ledger.Select(period, nil))
	d.rules = slices.Insert(d.rules, 0, rule{Rule: r})
	d.sort()
	after := bill.Summarize(d.ledger.Select(period, nil))
	if moved := d.ledger.Select(period, r.Fits); len(moved) > 0 {
		result.Card = d.moved(r, moved, period, before, after) + "\n" + receipt
	}
	result.Data = d.data(after, period, map[string]any{"rule": c.Rule})
	return result, nil
}

// moved shows the categories that a rule changed, and that the total stands.
func (d *desk) moved(r bill.Rule, moved []*bill.Entry, period bill.Period, before, after bill.Summary) string {
	lines := []string{d.Lang.T("bills.moved", "Count", len(moved), "Who", words.Clip(r.Who, nameLength), "Amount", d.net(bill.Summarize(moved)), "Category", d.category(r.Category))}
	for _, t := range after.Totals {
		was, now := map[string]int64{}, map[string]int64{}
		var names []string
		for _, s := range t.Categories {
			now[s.Name], names = s.Cents, append(names, s.Name)
		}
		for _, s := range before.In(t.Currency).Categories {
			if was[s.Name] = s.Cents; now[s.Name] == 0 {
				names = append(names, s.Name)
			}
		}
		for _, name := range names {
			if was[name] != now[name] {
				lines = append(lines, "• "+d.category(name)+" "+bill.Money(was[name], t.Currency)+" → "+bill.Money(now[name], t.Currency))
			}
		}
	}
	return strings.Join(append(lines, d.Lang.T("bills.total_kept", "Period", d.when(period, after), "Amount", d.net(after))), "\n")
}
