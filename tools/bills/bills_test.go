package bills_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/bills"
)

const february = `Date,Description,Amount,Currency
2027-02-01,Sam Reed,-900.00,GBP
2027-02-03,=HYPERLINK(1),-10.00,GBP
2027-02-11,TESCO 22,-58.40,GBP
2027-02-15,Figma,-45.00,USD
2027-02-27,PAYMENT - THANK YOU,600.00,GBP
`

// rig calls the tools as the gate does, with no model.
type rig struct {
	testing.TB
	bills.Options
	call tools.Call
	runs int
}

func newRig(t testing.TB) *rig {
	dir, now := t.TempDir(), time.Date(2027, 3, 8, 10, 0, 0, 0, time.UTC)
	s, err := bolt.Open(filepath.Join(dir, "nod.db"), clock.At(now))
	require.NoError(t, err)
	t.Cleanup(func() { s.Close() })
	m := memory.New(s, nil)
	m.Now = func() time.Time { return now }
	caller := tools.Caller{Owner: "kim", Private: true, Lang: locales.English, Now: now}
	return &rig{TB: t, Options: bills.Options{Store: s, Memory: m, Spaces: workspace.Spaces{DataDir: dir}}, call: tools.Call{Caller: caller}}
}

// send starts a run with attachments: a name, its content, and so on.
func (r *rig) send(message string, files ...string) *rig {
	r.runs++
	r.call.Run, r.call.Message, r.call.Files = strconv.Itoa(r.runs), message, nil
	r.call.Key, r.call.Now = r.call.Run, r.call.Now.Add(time.Minute)
	for i := 0; i < len(files); i += 2 {
		document := memory.Document{Name: files[i], Path: r.call.Run + files[i], At: r.call.Now}
		path := filepath.Join(r.Spaces.DataDir, document.Path)
		require.NoError(r, os.WriteFile(path, []byte(files[i+1]), 0o600))
		require.NoError(r, r.Store.Update(r.Context(), func(tx store.Tx) error { return memory.KeepDocument(tx, "kim", document) }))
		r.call.Files = append(r.call.Files, tools.File{Name: files[i], Path: path})
	}
	return r
}

func (r *rig) run(tool int, args string) tools.Result {
	t := bills.New(r.Options)[tool]
	action, err := t.Prepare(r.Context(), r.call, json.RawMessage(args))
	var result tools.Result
	if err == nil {
		result, err = t.Run(r.Context(), r.call, action)
	}
	if err != nil {
		var failure *tools.Error
		require.ErrorAs(r, err, &failure)
		return tools.Result{Card: failure.Text}
	}
	require.NoError(r, r.Store.Update(r.Context(), func(tx store.Tx) (err error) {
		for _, w := range result.Writes {
			if w.Value == nil {
				err = tx.Delete(w.Key)
			} else {
				err = tx.Put(w.Key, w.Value)
			}
		}
		return err
	}))
	return result
}

func (r *rig) ask(message string, files ...string) tools.Result {
	return r.send(message, files...).run(0, "{}")
}

func (r *rig) correct(message string) string {
	return r.send(message).run(1, fmt.Sprintf(`{"correction":%q}`, message)).Card
}

func TestASummaryHasACardDataAndFiles(t *testing.T) {
	result := newRig(t).ask("in feb", "card.csv", february+"2027-03-01,LIDL,-5.00,GBP\n2027-03-02,LIDL,n/a,GBP\n")
	assert.Equal(t, `Net spending, February: £968.40 + US$45.00.
Repayments, investments and moves between your accounts are left out.
• Other £910.00 · 94%
• Groceries £58.40 · 6%
• Subscriptions US$45.00 · 100%

Largest:
• 1 Feb Sam Reed £900.00
• 11 Feb TESCO 22 £58.40
• 3 Feb =HYPERLINK(1) £10.00
• 15 Feb Figma US$45.00

Counted 4 purchases. Skipped 1 repayment or transfer, 1 of other dates.
⚠️ 1 row of card.csv has no date or amount that I can read, and isn't counted: line 8.`, result.Card)
	assert.Contains(t, string(result.Data), `{"currency":"GBP","net":{"cents":96840,"amount":"968.40"}`)
	require.Len(t, result.Files, 2)
	assert.Equal(t, "spending-2027-02.png", result.Files[0].Name)
	var cells []string
	require.NoError(t, sheet.Scan(t.Context(), result.Files[1].Content, func(row sheet.Row) error { cells = append(cells, row.Cells...); return nil }))
	assert.Subset(t, cells, []string{"=HYPERLINK(1)", "968.4", "repayment or transfer"})
}

func TestACallForEachFileEndsInOneSum(t *testing.T) {
	r := newRig(t).send("", "a.csv", february, "b.csv", february+"2027-02-28,LIDL,-5.00,GBP\n")
	results := []tools.Result{r.run(0, `{"file":"a.csv"}`), r.run(0, `{"file":"b.csv"}`)}
	card := bills.New(r.Options)[0].Spec().Combine(r.call.Caller, results).Card
	assert.Contains(t, card, "£973.40")
	assert.Contains(t, card, "5 already counted")
	assert.NotContains(t, card, "£968.40")
}

func TestACorrectionIsARuleUntilItIsForgotten(t *testing.T) {
	r := newRig(t)
	r.ask("", "card.csv", february)
	card := r.correct("no, the 900 is rent, from now on")
	assert.Contains(t, card, "• Housing £0.00 → £900.00\n• Other £910.00 → £10.00\n")
	assert.Contains(t, card, "is still £968.40 + US$45.00")
	assert.Contains(t, r.ask("", "march.csv", "Date,Payee,Amount\n2027-03-01,SAM REED,-950\n").Card, "• Housing 950.00")

	r.correct("count Sam Reed as lodging")
	facts, err := r.Memory.Facts(t.Context(), "kim")
	require.NoError(t, err)
	require.Len(t, facts, 1)
	assert.Equal(t, "In bills, “Sam Reed” counts as lodging", facts[0].Text)
	assert.Contains(t, r.ask("how much on lodging").Card, "950.00 in 1 purchase")
	require.NoError(t, r.Store.Update(t.Context(), func(tx store.Tx) error { return tx.Delete(memory.FactKey("kim", facts[0].ID)) }))
	assert.Contains(t, r.ask("").Card, "• Other 950.00")
	assert.Contains(t, r.correct("the 77 was rent"), "no payment of 77.00")
}

func TestAComparisonNeedsBothMonths(t *testing.T) {
	r := newRig(t)
	assert.Contains(t, r.ask("sum up my spending").Card, "I have no bill yet")
	r.ask("", "card.csv", february)
	const question = "were groceries more than in January?"
	assert.Equal(t, "I only have bills for February. Send me the one for January and I can compare.", r.ask(question).Card)
	r.ask("", "card.csv", "Date,Description,Amount,Currency\n2027-01-02,TESCO 22,-40.00,GBP\n")
	assert.Equal(t, "Groceries: £18.40 more in February (£58.40) than in January (£40.00).", r.ask(question).Card)
}

func TestAnAssumptionIsSaidAndATapOverturnsIt(t *testing.T) {
	r := newRig(t)
	result := r.ask("", "card.csv", "Date,Payee,Amount\n01/02/2027,A,-1\n01/03/2027,B,-2\n")
	assert.Contains(t, result.Card, "I read them as month/day")
	require.Len(t, result.Buttons, 1)
	files := r.call.Files
	r.send("").call.Files, r.call.FilesAreOld = files, true
	card := r.run(0, string(result.Buttons[0].Request.Args)).Card
	assert.Contains(t, card, "February 1.00 · March 2.00")
	assert.NotContains(t, card, "⚠️")
	assert.Contains(t, r.ask("in march").Card, "March: 2.00")
}

func TestOneBadFileDoesNotHideTheOthers(t *testing.T) {
	card := newRig(t).ask("", "card.csv", february, "towns.csv", "town,people\nOslo,7\n").Card
	assert.Contains(t, card, "£968.40")
	assert.Contains(t, card, "⚠️ towns.csv doesn't look like a bill")
}

func TestABillInTheWorkspaceIsFoundByItsName(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(t.TempDir(), "2026-11.csv")
	require.NoError(t, os.WriteFile(path, []byte(february), 0o600))
	require.NoError(t, r.Spaces.Take("kim", path))
	assert.Regexp(t, `^Net spending, 1 Feb–27 Feb: £968.40`, r.ask("sum up 2026-11.csv").Card)
	assert.Contains(t, r.ask("how much at Tesco").Card, "£58.40 in 1 purchase")
}

func TestAWorksheetThatCannotBeReadIsReported(t *testing.T) {
	page := func(name, date string) sheet.Page {
		return sheet.Page{Name: name, Rows: [][]any{{"Date", "Payee", "Amount"}, {date, "A", -5}}}
	}
	book, err := sheet.Write(page("one", "2027-02-01"), page("two", "Monday"))
	require.NoError(t, err)
	assert.Regexp(t, `(?s): 5.00\..*One worksheet is not counted.*“Monday”`, newRig(t).ask("", "b.xlsx", string(book)).Card)
}

// BenchmarkSummary covers the whole call, with its chart and spreadsheet.
func BenchmarkSummary(b *testing.B) {
	for _, rows := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			var file strings.Builder
			file.WriteString("交易时间,交易分类,交易对方,对方账号,商品说明,收/支,金额,收/付款方式,交易状态,交易订单号,商家订单号,备注,\n")
			for i := range rows {
				at := time.Date(2026, 1, 1, 0, 5*i, 0, 0, time.UTC).Format(time.DateTime)
				if i%20 == 19 {
					fmt.Fprintf(&file, "%s,退款,商户%d,/,退款,不计收支,1.00,余额,退款成功,%028d_1\t,,,\n", at, (i-1)%5000, i-1)
				} else {
					fmt.Fprintf(&file, "%s,%s,商户%d,/,商品订单%d,支出,%d.%02d,余额,交易成功,%028d\t,,,\n", at, []string{"餐饮美食", "日用百货", "其他"}[i%3], i%5000, i, 1+i%300, i%100, i)
				}
			}
			r := newRig(b).send("", "alipay.csv", file.String())
			for b.Loop() {
				require.Len(b, r.run(0, "{}").Files, 2)
			}
		})
	}
}
