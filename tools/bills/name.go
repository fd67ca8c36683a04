package bills

import (
	"context"
	"slices"
	"time"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// The model is asked about so many merchants, for so long in all, and only about one with a twentieth of the spending.
const (
	askedAtMost = 3
	askedFor    = 12 * time.Second
	largeShare  = 20
	maxNamed    = 1000
)

func (d *desk) sort() {
	rules := make([]bill.Rule, len(d.rules))
	for i, r := range d.rules {
		rules[i] = r.Rule
	}
	var named func(string) string
	if len(d.shelf.Named) > 0 {
		named = func(merchant string) string { return d.shelf.Named[ids.Of(merchant)] }
	}
	d.ledger.Sort(rules, named)
}

// nameUnknown asks the model what the largest merchants without a category sell. It sees their names and nothing else.
func (d *desk) nameUnknown(ctx context.Context, call tools.Call) {
	if call.Model == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, askedFor)
	defer cancel()
	spent := map[string]int64{}
	for _, e := range d.ledger.Entries {
		spent[e.Currency] += e.Net()
	}
	var unknown []string
	for _, t := range bill.Summarize(d.ledger.Select(bill.Period{}, bill.Subject{Category: bill.Other}.Has)).Totals {
		for _, m := range t.Merchants {
			// A short name is more likely a person's than a shop's.
			if _, asked := d.shelf.Named[ids.Of(m.Name)]; !asked && m.Cents*largeShare >= spent[t.Currency] && len([]rune(m.Name)) > 3 {
				unknown = append(unknown, m.Name)
			}
		}
	}
	if len(unknown) == 0 {
		return
	}
	if d.shelf.Named == nil || len(d.shelf.Named) > maxNamed {
		d.shelf.Named = map[string]string{}
	}
	choices := slices.DeleteFunc(bill.Categories(), func(c string) bool { return slices.Contains([]string{"family", "fees", "transfers", "cash"}, c) })
	for _, name := range unknown[:min(len(unknown), askedAtMost)] {
		category, err := call.Model.Ask(ctx, tools.Question{
			Instruction: "Name the spending category of a merchant on a bank statement. Answer unsorted if the name does not show what it sells.",
			Examples:    [][2]string{{"Luigi's Trattoria", "dining"}, {"JKL HOLDINGS 0042", bill.Other}, {"宏达五金建材", "shopping"}, {"恒信商贸有限公司", bill.Other}},
			Text:        words.Clip(name, 60), Choices: choices, MaxTokens: 12,
		})
		if err != nil || !slices.Contains(choices, category) {
			break
		}
		d.shelf.Named[ids.Of(name)] = category
	}
	d.sort()
}
