package bill

import (
	"slices"
	"strings"
	"time"
)

// Ledger is several bills as one, oldest row first.
type Ledger struct {
	Bills   []*Bill
	Entries []*Entry
	// Mixed reports a wallet's bill beside a bank's, which may hold the same payments in other words.
	Mixed bool
}

// Merge joins bills, so that a row in two of them counts once and a refund finds its purchase. It takes over their entries.
func Merge(bills []*Bill) *Ledger {
	l := &Ledger{Bills: bills}
	var wallet, bank []*Entry
	for i, b := range bills {
		for _, earlier := range bills[:i] {
			markRepeats(earlier, b)
		}
		if l.Entries = append(l.Entries, b.Entries...); b.wallet {
			wallet = append(wallet, b.Entries...)
		} else {
			bank = append(bank, b.Entries...)
		}
	}
	slices.SortStableFunc(l.Entries, func(a, b *Entry) int { return a.Time.Compare(b.Time) })
	if l.Mixed = len(wallet) > 0 && len(bank) > 0; l.Mixed {
		markFunded(wallet, bank)
	}
	findCredits(bank)
	pairRefunds(l.Entries)
	return l
}

// sameRow leaves out the seconds and the ids, which a spreadsheet program spoils.
type sameRow struct {
	minute, cents           int64
	name, currency, account string
	kind                    Kind
}

func (e *Entry) row() sameRow {
	return sameRow{e.Time.Unix() / 60, e.Cents, e.Name(), e.Currency, e.account, e.Kind}
}

// markRepeats marks the rows of a bill that an earlier one holds. Like rows within one bill all count.
func markRepeats(earlier, later *Bill) {
	span := spanOf(earlier.Entries)
	if !span.overlaps(spanOf(later.Entries)) {
		return
	}
	seen := map[sameRow]int{}
	for _, e := range earlier.Entries {
		seen[e.row()]++
	}
	var twins []*Entry
	shared := 0
	for _, e := range later.Entries {
		if e.Kind != Repeat && span.Has(e.Time) {
			if shared++; seen[e.row()] > 0 {
				seen[e.row()]--
				twins = append(twins, e)
			}
		}
	}
	// Two cards may each pay the same shop the same sum on one day. Two exports of one card agree on most rows.
	if later.wallet || 2*len(twins) > shared {
		for _, e := range twins {
			e.Kind = Repeat
		}
	}
}

type sum struct {
	name, currency string
	cents          int64
}

// markFunded marks the lines of a statement that are a wallet's payments from that card.
func markFunded(wallet, bank []*Entry) {
	type key struct {
		day, cents int64
		back       bool
	}
	const day = int64(24 * time.Hour / time.Second)
	funded := map[key][]*Entry{}
	for _, e := range wallet {
		if (e.Kind == Spend || e.Kind == Refund) && hasAny(e.method, "银行", "信用卡", "储蓄卡", "Bank", "Card") {
			k := key{e.Time.Unix() / day, e.Cents, e.Kind == Refund}
			funded[k] = append(funded[k], e)
		}
	}
	for _, e := range bank {
		text := strings.ToLower(e.Party + " " + e.Item + " " + e.mechanism)
		viaWallet := hasAny(text, "支付宝", "财付通", "微信", "alipay", "tenpay", "wechat", "weixin")
		for late := int64(0); late <= 3 && (e.Kind == Spend || e.Kind == Refund || e.Kind == Income); late++ {
			k := key{e.Time.Unix()/day - late, e.Cents, e.Kind != Spend}
			i := slices.IndexFunc(funded[k], func(w *Entry) bool {
				return (e.Currency == w.Currency || e.Currency == "") && (viaWallet || w.Party != "" && strings.Contains(text, strings.ToLower(w.Party)))
			})
			if i >= 0 {
				funded[k][i] = funded[k][0]
				e.Kind, funded[k] = Repeat, funded[k][1:]
			}
		}
	}
}

// findCredits makes refunds of a statement's credits from a shop that was paid at least as much.
func findCredits(bank []*Entry) {
	paid := map[sum]int64{}
	for _, e := range bank {
		if e.Kind == Spend {
			paid[sum{name: e.Name(), currency: e.Currency}] += e.Cents
		}
	}
	for _, e := range bank {
		if k := (sum{name: e.Name(), currency: e.Currency}); e.Kind == Income && k.name != "" && paid[k] >= e.Cents && !e.isTransfer() {
			e.Kind, paid[k] = Refund, paid[k]-e.Cents
		}
	}
}

// pairRefunds ties each refund to its purchase, so that what the purchase's status says came back is subtracted once.
func pairRefunds(entries []*Entry) {
	byID, latest, owing := map[string]*Entry{}, map[sum]*Entry{}, map[sum][]*Entry{}
	var refunds []*Entry
	for _, e := range entries {
		if e.Kind == Refund {
			refunds = append(refunds, e)
		}
	}
	next := 0
	for _, r := range refunds {
		for ; next < len(entries) && !entries[next].Time.After(r.Time); next++ {
			e := entries[next]
			if e.Kind != Spend {
				continue
			}
			byID[e.id], latest[sum{e.Name(), e.Currency, 0}], latest[sum{e.Name(), e.Currency, e.Cents}] = e, e, e
			if e.owed > 0 {
				for _, k := range []sum{{e.Name(), e.Currency, e.owed}, {"", e.Currency, e.owed}, {e.Name(), e.Currency, 0}} {
					owing[k] = append(owing[k], e)
				}
			}
		}
		open := func(k sum) *Entry {
			list := owing[k]
			for len(list) > 0 && list[len(list)-1].owed < max(k.cents, 1) {
				list = list[:len(list)-1]
			}
			if owing[k] = list; len(list) == 0 {
				return nil
			}
			return list[len(list)-1]
		}
		exact, named := sum{r.Name(), r.Currency, r.Cents}, sum{r.Name(), r.Currency, 0}
		var ordered, alike *Entry
		if order, _, cut := strings.Cut(strings.ReplaceAll(r.id, "*", "_"), "_"); cut {
			ordered = byID[order]
		}
		if r.Party == "" || latest[named] == nil {
			alike = open(sum{"", r.Currency, r.Cents})
		}
		for _, p := range []*Entry{ordered, open(exact), open(named), alike, latest[exact], latest[named]} {
			if p != nil && p.Currency == r.Currency && p.repaid+r.Cents <= p.Cents {
				r.purchase, p.repaid, p.owed = p, p.repaid+r.Cents, max(p.owed-r.Cents, 0)
				break
			}
		}
	}
}
