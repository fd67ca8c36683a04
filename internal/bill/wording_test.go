package bill_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/bill"
)

var now = time.Date(2027, 3, 8, 10, 0, 0, 0, time.UTC)

func TestPeriodsLookBack(t *testing.T) {
	for text, want := range map[string]string{
		"上个月钱都花哪了": "2027-02-01/2027-03-01", "in feb": "2027-02-01/2027-03-01", "in December": "2026-12-01/2027-01-01",
		"十一月份": "2026-11-01/2026-12-01", "上上个月": "2027-01-01/2027-02-01", "this month's": "2027-03-01/2027-04-01",
		"去年2月": "2026-02-01/2026-03-01", "2026-07": "2026-07-01/2026-08-01", "nov to jan": "2026-11-01/2027-02-01", "1到2月": "2027-01-01/2027-03-01",
		"last week": "2027-03-01/2027-03-08", "最近7天": "2027-03-02/2027-03-09", "on 14 Feb": "2027-02-14/2027-02-15", "Q4": "2026-10-01/2027-01-01",
		"Feb 2026": "2026-02-01/2026-03-01", "since January": "2027-01-01/2027-03-09", "今年": "2027-01-01/2028-01-01",
		"may I see it": "", "in May": "2026-05-01/2026-06-01", "market": "", "每个月": "", "这三个月": "2026-12-09/2027-03-09",
	} {
		found, _ := bill.Periods(text, now, true)
		var got []string
		for _, p := range found {
			got = append(got, p.From.Format(time.DateOnly)+"/"+p.To.Format(time.DateOnly))
		}
		assert.Equal(t, want, strings.Join(got, " "), text)
	}
}

func TestRules(t *testing.T) {
	for text, want := range map[string]string{
		"不对 给老张那2300是房租 以后都这么算":                           "老张 230000 housing true",
		"给老张的转账都算房租":                                      "老张 0 housing false",
		"那个600不是购物，是学费":                                   " 60000 education false",
		"以后把山姆都归到买菜":                                      "山姆 0 groceries true",
		"45块那笔是打车":                                        " 4500 transport false",
		"这家酒店应该算旅行，不算交通":                                  "酒店 0 travel false",
		"no, the £1,200 to J Patel is rent, always":       "J Patel 120000 housing true",
		"Costco should be under groceries, not shopping":  "Costco 0 groceries false",
		"that 18.50 isn't shopping, it's food":            " 1850 dining false",
		"count 7-Eleven as snacks from now on":            "7-Eleven 0 snacks true",
		"In bills, 58.40 to “The 21 Club” counts as gift": "The 21 Club 5840 gifts false",
		"账单里给“小李”的 1500.00 算房租":                           "小李 150000 housing false",
	} {
		r, ok := bill.ParseRule(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, fmt.Sprint(r.Who, " ", r.Cents, " ", r.Category, " ", r.Lasting), text)
	}
}

func TestQuestions(t *testing.T) {
	l := ledger(t, wechat, "Date,Description,Amount\n2027-03-01,CORNER COFFEE 12,-3\n2027-03-02,AMAZON MKTPL,-9\n2027-03-03,支付宝-饿了么,-9\n2027-03-04,花的世界,-9\n")
	for text, want := range map[string]string{
		"上个月钱都花哪了": "[] [] ", "外卖比1月多多少": "[{dining takeaway}] [] ", "给示例房东转了多少": "[] [示例房东] ", "这个月一共花了多少钱": "[] [] ",
		"饿了么一共花了多少": "[] [饿了么] ", "在花的世界花了多少": "[] [花的世界] ",
		"how much at Corner Coffee?": "[] [corner coffee] ", "how much did I spend on amazon in march": "[] [amazon] ", "吃饭花了多少": "[{dining }] [] ",
		"what did I spend on eating out": "[{dining }] [] ", "how much did I pay to Costco": "[] [] costco", "summarize my spending without rent": "[] [] ",
	} {
		q := bill.Ask(text, now).Within(l)
		assert.Equal(t, want, fmt.Sprint(q.Subjects, q.Names, " ", q.Unknown), text)
	}
}
