package bill

import (
	"cmp"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

func hasAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// settle gives each row its kind.
func (r *reader) settle(flows []flow, told string) {
	sign, sure := outSign(flows)
	if sign = cmp.Or(told, sign); !sure && told == "" {
		r.bill.Assumed.Out = sign
	}
	minuses := 0
	for _, f := range flows {
		if f.way == out && f.negative {
			minuses++
		} else if f.way == out {
			minuses--
		}
	}
	for _, f := range flows {
		if f.way == unsaid {
			if f.way = in; f.negative == (sign == Negative) {
				f.way = out
			}
		} else if f.way == out && f.negative && minuses < 0 { // a minus among plain debits takes one back
			f.way, f.mechanism = in, "退款 refund"
		}
		if r.bill.wallet {
			f.Kind = f.walletKind()
		} else {
			f.Kind = f.bankKind()
		}
		if f.owed = min(f.owed, f.Cents); f.Kind != Spend {
			f.owed = 0
		}
		r.bill.Entries = append(r.bill.Entries, f.Entry)
	}
}

// outSign works out which sign means spending: not that of wages and repayments, else the commoner one.
func outSign(flows []flow) (sign string, sure bool) {
	var minus, plus, inMinus, inPlus int
	for _, f := range flows {
		if f.way != unsaid || f.Cents == 0 {
			continue
		}
		count, incoming := &plus, &inPlus
		if f.negative {
			count, incoming = &minus, &inMinus
		}
		if *count++; hasAny(f.text(), "thank you", "payment received", "salary", "payroll", "refund", "工资", "退款", "gehalt") ||
			strings.EqualFold(f.mechanism, "return") {
			*incoming++
		}
	}
	switch {
	case minus+plus == 0, inPlus > inMinus && minus > 0:
		return Negative, true
	case inMinus > inPlus && plus > 0:
		return Positive, true
	case minus >= plus || inPlus > 0 && inPlus*2 >= plus:
		return Negative, minus >= 2*plus
	}
	return Positive, false
}

func (f flow) text() string { return strings.ToLower(f.mechanism + " " + f.Party + " " + f.Item) }

var figure = lazy.Compile(`\d[\d,]*(?:\.\d+)?`)

func centsIn(text string) int64 {
	a, _ := parseAmount(figure.FindString(text), '.')
	return a.cents
}

func (f flow) walletKind() Kind {
	invested := f.label == "投资理财" || hasAny(f.Item, "买入退款", "-买入", "-卖出") || hasAny(f.mechanism, "理财通", "零钱通")
	switch {
	case hasAny(f.status, "失败", "等待付款", "待付款", "未支付", "已取消", "已撤销"):
		return Closed
	case strings.Contains(f.Item, "收益发放"):
		return Yield
	case invested, f.status == "还款成功", f.mechanism == "信用卡还款", f.label == "信用借还" && strings.Contains(f.Item, "还款"):
		return Neutral
	case strings.Contains(f.status, "关闭"):
		if f.way != out || f.method == "" && f.owed == 0 {
			return Closed
		}
		f.owed = f.Cents
		return Spend
	case f.way != out && (f.status == "退款成功" || f.label == "退款" || strings.HasSuffix(f.mechanism, "退款") || strings.HasSuffix(f.mechanism, "refund")):
		return Refund
	case f.way == in:
		return Income
	case f.way == neither:
		if _, fee, ok := strings.Cut(f.note, "服务费"); ok {
			f.Fee = centsIn(fee)
		}
		return Neutral
	case hasAny(f.status, "全额退款", "已退还", "退款成功"):
		f.owed = cmp.Or(f.owed, f.Cents)
	case strings.Contains(f.status, "已退款"):
		f.owed = cmp.Or(centsIn(f.status), f.Cents)
	}
	return Spend
}

func (f flow) bankKind() Kind {
	text, mechanism := f.text(), strings.ToLower(f.mechanism)
	if f.way == in {
		f.Party = cmp.Or(f.payer, f.Party)
	}
	switch {
	case hasAny(strings.ToLower(f.status), "pending", "vorgemerkt", "declined", "failed", "reverted", "cancel", "失败", "关闭"):
		return Closed
	case f.way == neither, ownMove(text), mechanism == "topup", mechanism == "exchange", strings.EqualFold(f.label, "credit card payment"):
		return Neutral
	case f.way == out:
		return Spend
	case hasAny(text, "refund", "return", "reversal", "chargeback", "erstattung", "退款", "退货", "冲正", "撤销") && !hasAny(text, "tax ref", "hmrc", "irs "):
		return Refund
	case hasAny(text, "salary", "payroll", "wage", "工资"):
		return Income
	case mechanism == "payment", hasAny(text, "thank you", "payment received", "autopay", "auto pay", "direct debit", "card payment", "online payment", "automatic payment"),
		strings.TrimSpace(text) == "payment", strings.HasPrefix(strings.ToLower(f.label), "payment"):
		return Neutral
	}
	return Income
}

// ownMove reports a statement's line that repays a card, or moves money between a person's own accounts.
func ownMove(text string) bool {
	if strings.Contains(text, "还款") {
		return !hasAny(text, "房贷", "贷款", "按揭")
	}
	return hasAny(text, "acct_xfer", "card repayment", "credit card payment", "credit card bill", "credit crd", "crcardpmt", "card autopay", "amex epayment",
		"payment to chase card", "payment - thank", "payment thank", "to savings", "from savings", "to checking", "from checking", "own account",
		"internal transfer", "pot transfer", "tfr-to", "tfr-fr", "umbuchung", "kreditkartenabrechnung", "brokerage", "vanguard", "robinhood",
		"理财", "基金申购", "基金赎回", "银证转", "余额宝", "零钱通", "本人转账", "转存")
}
