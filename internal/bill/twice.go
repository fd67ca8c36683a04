package bill

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Twice is one merchant's charges in one currency that seem to pay for the same thing.
type Twice struct {
	Charges []*Entry
	// Subscription reports a merchant that is known for them.
	Subscription bool
}

var notBrand = strings.Fields("paypal pp sq tst sales qr applepay pos www the card payment to purchase debit direct dd recurring visa 支付宝 财付通 微信支付")

// brand is a merchant without what statements put around it, such as the processor, a branch or a reference.
func brand(e *Entry) string {
	var own []string
	for word := range strings.FieldsSeq(fold(e.Name())) {
		if !slices.Contains(notBrand, word) && !strings.ContainsFunc(word, unicode.IsDigit) {
			own = append(own, word)
		}
	}
	if len(own) == 0 {
		return e.Name()
	}
	if _, isKnown := known().keywords[own[0]]; isKnown && e.Category == "subscriptions" || len(own) == 1 {
		return own[0]
	}
	return own[0] + " " + own[1]
}

// PaidTwice finds likely duplicates, subscriptions first: a subscription charged again well within a month,
// or any merchant's same sum twice in a short while, unless that is how one pays there.
func PaidTwice(entries []*Entry) []Twice {
	const day, habit = 24 * time.Hour, 4
	groups := map[sum][]*Entry{}
	var order []sum
	for _, e := range entries {
		if e.Kind != Spend || e.Kept() <= 0 {
			continue
		}
		k := sum{brand(e), e.Currency, e.Cents}
		if e.Category == "subscriptions" {
			k.cents = 0
		}
		if groups[k] = append(groups[k], e); len(groups[k]) == 2 {
			order = append(order, k)
		}
	}
	var found []Twice
	for _, k := range order {
		charges, twice := groups[k], Twice{Subscription: k.cents == 0}
		within := 20 * day
		if slices.Contains([]string{"dining", "groceries", "transport", "cash", transfers}, charges[0].Category) {
			within = 5 * time.Minute
			if charges[0].Time.Equal(charges[0].Time.Truncate(day)) && len(charges) > 2 {
				continue
			}
		}
		for i, e := range charges {
			if i > 0 && e.Time.Sub(charges[i-1].Time) <= within || i+1 < len(charges) && charges[i+1].Time.Sub(e.Time) <= within {
				twice.Charges = append(twice.Charges, e)
			}
		}
		if n := len(twice.Charges); n > 0 && (twice.Subscription || n < habit*(1+int(charges[len(charges)-1].Time.Sub(charges[0].Time)/(30*day)))) {
			found = append(found, twice)
		}
	}
	slices.SortStableFunc(found, func(a, b Twice) int {
		if a.Subscription == b.Subscription {
			return cmp.Compare(b.Charges[0].Cents, a.Charges[0].Cents)
		} else if a.Subscription {
			return -1
		}
		return 1
	})
	return found
}
