package bill

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/nod/nod/internal/lazy"
)

type column int

const (
	colDate column = iota
	colAmount
	colOut
	colIn
	colDirection
	colParty
	colPayer
	colItem
	colCategory
	colType
	colStatus
	colCurrency
	colMethod
	colID
	colNote
	colRefunded
	colAccount
	columns
)

// headings are the names of each column, the best first, as heading spells them.
var headings = [columns]string{
	colDate: "交易时间 交易创建时间 交易日期 交易日 消费日期 transactiondate transdate dateoftransaction date datetime starteddate buchungsdatum buchungstag " +
		"datum 日期 记账日期 入账日期 付款时间 postingdate postdate posteddate dateposted bookingdate completeddate valuedate 时间 time",
	colAmount: "billingamount 记账金额 入账金额 人民币金额 金额 amount transactionamount 交易金额 发生额 betrag umsatz value cad usd",
	colOut: "记账金额支出 交易金额支出 支出金额 支出 借方金额 借方发生额 debit debits debitamount moneyout paidout withdrawal withdrawals " +
		"withdrawalamount outflow out soll",
	colIn: "记账金额收入 交易金额收入 收入金额 存入金额 收入 贷方金额 贷方发生额 credit credits creditamount moneyin paidin deposit deposits " +
		"depositamount inflow in haben",
	colDirection: "收支 收支类型 借贷标志 借贷 creditdebit debitcredit drcr crdr direction umsatztyp",
	colParty: "交易对方 商户名称 商户 商家 交易场所 交易地点 对方户名 对方名称 merchantname merchant payee counterparty vendor zahlungsempfängerin " +
		"auftraggeberbegünstigter name",
	colPayer: "zahlungspflichtiger payer",
	colItem: "商品说明 商品名称 商品 交易说明 交易描述 交易摘要 摘要 订单标题 说明 描述 description transactiondescription description1 narrative " +
		"verwendungszweck particulars transactiondetails details reference memo",
	colCategory: "交易分类 分类 类别 category kategorie",
	colType:     "交易类型 类型 type transactiontype buchungstext",
	colStatus:   "交易状态 当前状态 状态 transactionstatus status state",
	colCurrency: "billingcurrency 记账币种 入账币种 币种 币别 货币 交易币种 currency currencycode ccy währung",
	colMethod:   "收付款方式 支付方式 付款方式",
	colID:       "交易订单号 交易单号 交易号 transactionid",
	colNote:     "备注 memo notes note",
	colRefunded: "成功退款",
	colAccount:  "card cardno cardnumber cardmember cardholder 卡号 account accountnumber",
}

// layout is where a bill's columns are; -1 for one that it lacks.
type layout struct {
	at       [columns]int
	width    int
	currency string
	// monthFirst reports the names that American banks use.
	monthFirst bool
}

var unit = lazy.Compile(`(?i)[(\[]\s*(?:元|[a-z]{3}|[^\pL\pN]{1,2})\s*[)\]]|\s(?:usd|eur|gbp|cad|aud|hkd|cny|chf|sgd)$`)

// heading drops a name's case, marks and unit.
func heading(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, unit.ReplaceAllString(width.Fold.String(clean(cell)), ""))
}

// HasColumn reports a heading that bills have.
func HasColumn(name string) bool {
	return slices.ContainsFunc(headings[:], func(known string) bool { return slices.Contains(strings.Fields(known), heading(name)) })
}

// header reads a row as the names of columns.
func header(row []string) layout {
	names := make([]string, len(row))
	l := layout{}
	for i, cell := range row {
		if names[i] = heading(cell); names[i] != "" {
			l.width = i + 1
		}
	}
	for c, known := range headings {
		l.at[c] = -1
		for name := range strings.FieldsSeq(known) {
			if l.at[c] = slices.Index(names, name); l.at[c] >= 0 {
				break
			}
		}
	}
	if l.has(colOut) && l.has(colIn) || !l.has(colAmount) {
		l.at[colAmount] = -1
	} else {
		l.at[colOut], l.at[colIn] = -1, -1
	}
	if i := max(l.at[colAmount], l.at[colOut]); i >= 0 {
		l.currency = currencyIn(width.Fold.String(row[i]))
		if l.currency == "" && strings.ContainsFunc(row[i], isHan) {
			l.currency = "CNY"
		}
	}
	l.monthFirst = slices.Contains(names, "checkorslip") || slices.Contains(names, "postdate") && slices.Contains(names, "memo")
	return l
}

func (l *layout) has(c column) bool { return l.at[c] >= 0 }
func (l *layout) hasMoney() bool    { return l.has(colAmount) || l.has(colOut) }
func (l *layout) hasText() bool     { return l.has(colParty) || l.has(colItem) || l.has(colCategory) }

func (l *layout) cell(row []string, c column) string {
	if i := l.at[c]; i >= 0 && i < len(row) {
		return clean(row[i])
	}
	return ""
}

// headless recognises a statement with no header: a date and a text, then out, in and balance, or one amount.
func headless(rows [][]string) (layout, int, bool) {
	var l layout
	for c := range l.at {
		l.at[c] = -1
	}
	for first, row := range rows[:min(len(rows), maxPreamble)] {
		if len(row) < 3 {
			continue
		}
		if _, ok := parseStamp(clean(row[0])); !ok {
			continue
		}
		// A header that names other things makes this some other table.
		if first > 0 && filled(rows[first-1]) >= 3 {
			break
		}
		sample := rows[first:min(len(rows), first+maxPreamble)]
		// count returns how many rows have an amount in just one of some columns.
		count := func(columns ...int) (n int) {
			for _, row := range sample {
				found := 0
				for _, i := range columns {
					if i >= len(row) {
						continue
					}
					if _, ok := parseAmount(clean(row[i]), '.'); ok {
						found++
					}
				}
				if found == 1 {
					n++
				}
			}
			return n
		}
		mostly := func(columns ...int) bool { return 2*count(columns...) > len(sample) }
		l.at[colDate], l.at[colItem], l.width = 0, 1, len(row)
		switch {
		case mostly(1) && !mostly(len(row)-1):
			l.at[colAmount], l.at[colItem] = 1, len(row)-1
		case mostly(1):
		case mostly(2, 3) && (count(3) > 0 || mostly(4)):
			l.at[colOut], l.at[colIn] = 2, 3
		case mostly(2):
			l.at[colAmount] = 2
		}
		return l, first, l.hasMoney()
	}
	return l, 0, false
}

// clean drops padding, and the marks that exports put for an empty cell.
func clean(cell string) string {
	if cell = strings.TrimSpace(cell); cell == "/" || cell == "-" || cell == "--" {
		return ""
	}
	return cell
}

func filled(row []string) (n int) {
	for _, cell := range row {
		if clean(cell) != "" {
			n++
		}
	}
	return n
}

func isHan(r rune) bool { return r >= 0x2e80 && unicode.Is(unicode.Han, r) }
