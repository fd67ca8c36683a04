package bill_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/locales"
)

const (
	alipayHeader = "交易时间,交易分类,交易对方,对方账号,商品说明,收/支,金额,收/付款方式,交易状态,交易订单号,商家订单号,备注,\n"
	wechatHeader = "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n"

	alipay = alipayHeader + `2027-03-07 20:00:00,转账红包,示例朋友,/,转账,收入,66.00,余额,交易成功,A7,,,
2027-03-07 09:00:00,信用借还,花呗,/,花呗还款,不计收支,500.00,示例银行(0001),还款成功,A6,,,
2027-03-06 18:00:00,日用百货,示例网店,/,纸巾,支出,45.50,花呗,等待确认收货,A5,,,
2027-03-05 21:00:00,数码电器,示例数码,/,鼠标,不计收支,88.00,,交易关闭,A4,,,
2027-03-04 10:00:00,退款,示例服装,/,退款-外套,不计收支,199.00,花呗,退款成功,A3_R1,,,
2027-03-03 10:00:00,服饰装扮,示例服装,/,外套,支出,199.00,花呗,交易关闭,A3,,,
2027-03-02 19:00:00,退款,示例超市,/,退款-水果,不计收支,20.00,余额,退款成功,A2_R1,,,
2027-03-02 18:00:00,日用百货,示例超市,/,杂货,支出,120.00,余额,交易成功,A2,,,
2027-03-01 12:00:00,餐饮美食,示例面馆,/,午饭,支出,32.00,余额,交易成功,A1,,,
`
	wechat = wechatHeader + `2027-03-07 20:00:00,微信红包,示例朋友,/,收入,¥8.88,/,已存入零钱,W8,/,/
2027-03-06 09:00:00,零钱提现,示例银行,/,/,¥100.10,示例银行(0001),提现已到账,W7,/,服务费¥0.10
2027-03-05 09:00:00,转账,示例房东,房租,支出,"¥2,300.00",零钱,对方已收钱,W6,/,/
2027-03-04 09:00:00,转账-退款,/,/,收入,¥200.00,零钱,已全额退款,W5,/,/
2027-03-03 09:00:00,转账,示例朋友,/,支出,¥200.00,零钱,对方已退还,W4,/,/
2027-03-02 13:00:00,示例外卖-退款,示例外卖,/,收入,¥15.00,零钱,已退款¥15.00,W3,/,/
2027-03-02 12:00:00,商户消费,示例外卖,午饭,支出,¥60.00,零钱,已退款(¥15.00),W2,M2,/
2027-03-01 08:00:00,商户消费,示例咖啡,拿铁,支出,¥18.00,零钱,支付成功,W1,M1,/
`
)

func ledger(t *testing.T, files ...string) *bill.Ledger {
	t.Helper()
	var all []*bill.Bill
	for _, file := range files {
		bills, err := bill.Load(t.Context(), "bill.csv", []byte(file), bill.Reading{})
		require.NoError(t, err)
		all = append(all, bills...)
	}
	l := bill.Merge(all)
	l.Sort(nil, nil)
	return l
}

func summary(t *testing.T, files ...string) bill.Summary {
	t.Helper()
	return bill.Summarize(ledger(t, files...).Entries)
}

func gbk(t *testing.T, text string) string {
	encoded, err := simplifiedchinese.GBK.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestAlipayRefundsAndClosedRows(t *testing.T) {
	s := summary(t, gbk(t, "导出信息：\r\n共9笔记录\r\n\r\n------电子客户回单------\r\n"+alipay))
	total := s.In("CNY")
	assert.Equal(t, []int64{17750, 21900, 6600}, []int64{total.Net, total.Refunds, total.Income})
	assert.Equal(t, []bill.Share{{Name: "groceries", Cents: 14550}, {Name: "dining", Cents: 3200}}, total.Categories)
	assert.Equal(t, map[bill.Kind]int{bill.Spend: 4, bill.Refund: 2, bill.Income: 1, bill.Neutral: 1, bill.Closed: 1}, s.Rows)
	assert.EqualValues(t, 10000, total.Largest[0].Kept(), "the coat went back")
}

func TestWeChatRefundsCountOnce(t *testing.T) {
	total := summary(t, wechat).In("CNY")
	assert.Equal(t, []int64{236300, 10, 888}, []int64{total.Net, total.Fees, total.Income})
	assert.Equal(t, []bill.Share{{Name: "housing", Cents: 230000}, {Name: "dining", Cents: 6300}}, total.Categories)
}

func TestARefundPastTheBillsEndStillCounts(t *testing.T) {
	for _, file := range []string{alipay, wechat} {
		var kept []string
		for line := range strings.Lines(file) {
			if !strings.Contains(line, "A3_R1") && !strings.Contains(line, "-退款,") {
				kept = append(kept, line)
			}
		}
		assert.Equal(t, summary(t, file).In("CNY").Net, summary(t, strings.Join(kept, "")).In("CNY").Net)
	}
}

func TestCSVAndWorkbookAgree(t *testing.T) {
	text := strings.Repeat("注：,,,,,,,,,,\n", 16) + wechatHeader
	page := sheet.Page{Name: "Sheet1"}
	for range 17 {
		page.Rows = append(page.Rows, []any{"注："})
	}
	add := func(line string, amount any) {
		var row []any
		for cell := range strings.SplitSeq(strings.TrimSpace(line), ",") {
			row = append(row, cell)
		}
		row[5], page.Rows = amount, append(page.Rows, row)
	}
	add(wechatHeader, "金额(元)")
	for written, number := range map[string]float64{"¥9.50": 9.5, "￥0.07": 0.07, "¥548.58": 548.58} {
		line := "2027-03-01 08:00:00,商户消费,小店,/,支出," + written + ",零钱,支付成功,W,/,/\n"
		text += line
		add(line, number)
	}
	book, err := sheet.Write(page)
	require.NoError(t, err)
	assert.EqualValues(t, 55815, summary(t, text).In("CNY").Net)
	assert.EqualValues(t, 55815, summary(t, string(book)).In("CNY").Net)
	assert.EqualValues(t, 55815, summary(t, text, string(book)).In("CNY").Net)
}

func TestLooseCSVIsReadAndABadRowIsReported(t *testing.T) {
	l := ledger(t, gbk(t, "导出信息：\n\n"+strings.ReplaceAll(alipayHeader, ",", "   ,")+
		"2027-03-01 12:00:00 ,餐饮美食 ,小店 ,/ ,12\"披萨 ,支出 ,89.00 ,余额 ,交易成功 ,\"A1\"\t,\t, ,\n"+
		"2027-03-02 12:00:00,餐饮美食,小店,/,面,支出,11.00,余额,交易成功\n"+
		"2027-03-03 12:00:00,餐饮美食,小店,/,面,支出,十一,余额,交易成功,A3,,,\n"))
	assert.EqualValues(t, 10000, bill.Summarize(l.Entries).In("CNY").Net)
	assert.Equal(t, `12"披萨`, l.Entries[0].Item)
	assert.Equal(t, []int{6}, l.Bills[0].Unreadable)
}

func TestWhatIsInTwoBillsCountsOnce(t *testing.T) {
	s := summary(t, alipay, wechat, alipay, alipay)
	assert.EqualValues(t, 17750+236300, s.In("CNY").Net)
	assert.Equal(t, 18, s.Rows[bill.Repeat])

	twoTeas := wechatHeader + strings.Repeat("2027-03-01 08:00:00,商户消费,茶铺,/,支出,¥18.00,示例银行(0001),支付成功,W1,/,/\n", 2)
	assert.EqualValues(t, 3600, summary(t, twoTeas, twoTeas).In("CNY").Net)
	card := "交易日期,摘要,支出金额,收入金额\n2027-03-02,财付通-茶铺,18.00,\n2027-03-02,停车场,18.00,\n"
	assert.EqualValues(t, 5400, summary(t, twoTeas, card).In("CNY").Net)

	mine := "Date,Description,Amount\n2027-02-01,Netflix,-9.00\n2027-02-01,Aldi,-1.00\n"
	yours := "Date,Description,Amount\n2027-02-01,Netflix,-9.00\n2027-02-01,Lidl,-2.00\n"
	assert.EqualValues(t, 2100, summary(t, mine, yours).In("").Net, "these are two cards")
}

func TestBankLayouts(t *testing.T) {
	for name, c := range map[string]struct {
		file, currency, month string
		net, income           int64
	}{
		"checking": {"Details,Posting Date,Description,Amount,Type,Balance,Check or Slip #\nDEBIT,02/03/2027,SHOP,-20.00,DEBIT_CARD, ,,\n" +
			"DEBIT,02/04/2027,To 1234,-500.00,ACCT_XFER,1.00,,\nCREDIT,02/05/2027,SHOP 2,5.00,REFUND_TRANSACTION,1.00,,\nCREDIT,02/06/2027,ACME,900.00,ACH_CREDIT,1.00,,\n", "", "2027-02", 1500, 90000},
		"card": {"Card,Transaction Date,Post Date,Description,Category,Type,Amount,Memo\n1,02/03/2027,02/04/2027,SHOP,Shopping,Sale,-20.00,\n" +
			"1,02/05/2027,02/05/2027,SHOP,Shopping,Return,5.00,\n1,02/06/2027,02/06/2027,Web,,Payment,300.00,\n", "", "2027-02", 1500, 0},
		"German": {"\"Kontostand vom 09.02.2027:\";\"5,00 €\"\nBuchungsdatum;Status;Zahlungspflichtige*r;Zahlungsempfänger*in;Verwendungszweck;Umsatztyp;Betrag (€)\n" +
			"03.02.27;Gebucht;Ich;Laden;x;Ausgang;-8,67\n04.02.27;Gebucht;Ich;Haus;Miete;Ausgang;-1.000\n05.02.27;Vorgemerkt;Ich;Laden;x;Ausgang;-3,00\n06.02.27;Gebucht;Firma;Ich;Lohn;Eingang;1.000,0\n", "EUR", "2027-02", 100867, 100000},
		"website": {"支付宝交易记录明细查询\n交易号,商家订单号,交易创建时间,付款时间,最近修改时间,交易来源地,类型,交易对方,商品名称,金额（元）,收/支,交易状态,服务费（元）,成功退款（元）,备注,资金状态,\n" +
			"1,,2027-02-03 10:00:00,,,淘宝,担保交易,店,鞋,100.00,支出,交易成功,0.00,30.00,,已支出,\n2,,2027-02-04 10:00:00,,,淘宝,担保交易,店,帽,50.00,支出,交易关闭,0.00,0.00,,,\n-------\n共2笔记录\n", "CNY", "2027-02", 7000, 0},
		"out and in":     {"Date,Description,Paid out,Paid in\n3 Feb 2027,SHOP,\"£1,020.50\",\n\"Feb 4, 2027\",SHOP,,£20.50\nTotal,,1020.50,20.50\n", "GBP", "2027-02", 100000, 0},
		"positive, CR":   {"Date,Description,Amount\n13/02/2027,SHOP,20.00\n14/02/2027,CAFE,4.00\n15/02/2027,PAYMENT THANK YOU,100.00 CR\n", "", "2027-02", 2400, 0},
		"no header":      {"02/13/2027,SHOP,1.50,,8.50\n02/14/2027,SHOP,2.00,,6.50\n02/15/2027,ACME,,9.00,15.50\nTotal,,3.50,9.00,30.50\n", "", "2027-02", 350, 900},
		"parentheses":    {"date,payee,amount\n2027/2/3 8:05 PM,SHOP,($20.00)\n20270204,Salary,$90\n", "$", "2027-02", 2000, 9000},
		"shortest spell": {"Date,Description,Amount\n01/02/2027,A,-1\n05/02/2027,B,-1\n09/02/2027,C,-1\n", "", "2027-02", 300, 0},
	} {
		l := ledger(t, c.file)
		total := bill.Summarize(l.Entries).In(c.currency)
		assert.Equal(t, []bill.Share{{Name: c.month, Cents: c.net}}, total.Months, name)
		assert.Equal(t, c.income, total.Income, name)
		assert.Empty(t, l.Bills[0].Unreadable, name)
		assert.Equal(t, name == "shortest spell", l.Bills[0].Assumed.Dates != "", name)
	}
}

func zipped(t *testing.T, flags uint16) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	file, err := archive.CreateHeader(&zip.FileHeader{Name: "账单/alipay.csv", Flags: flags})
	require.NoError(t, err)
	_, err = file.Write([]byte(alipay))
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return packed.String()
}

func TestAnOpenZIPIsRead(t *testing.T) {
	assert.EqualValues(t, 17750, summary(t, zipped(t, 0)).In("CNY").Net)
}

func TestARefusalNamesItsCause(t *testing.T) {
	aes, err := os.ReadFile("testdata/locked.zip")
	require.NoError(t, err)
	for file, cause := range map[string]string{
		string(aes):                                   "ZIP with a password",
		zipped(t, 1):                                  "7-Zip",
		"city,people\nOslo,700000\n":                  "doesn't look like a bill",
		"Date,Payee,X\n2027-02-01,A,1\n":              "as the amount",
		wechatHeader:                                  "no transactions",
		"Date,Payee,Amount\nMonday,A,1\n":             "line 2 has “Monday”",
		"Date;Payee;Amount\n2027-02-01;A;-1.234\n":    "line 2 has “-1.234”",
		"Date,Payee,Amount\n2027-02-01,A,-2,300.00\n": "can't read the amounts",
	} {
		_, err := bill.Load(t.Context(), "bill.csv", []byte(file), bill.Reading{})
		text, _ := locales.English.Explain(err)
		assert.Contains(t, text, cause)
	}
}

func TestPublicExports(t *testing.T) {
	dir := os.Getenv("NOD_TEST_DATA")
	if dir == "" {
		t.Skip("set NOD_TEST_DATA to the folder of public test files")
	}
	want := map[string]map[string]int64{
		"alipay.csv": {"CNY": 14561}, "bmo.csv": {"": 9433}, "hsbchk-credit.csv": {"CNY": 153389, "HKD": 2790}, "icbc-credit.csv": {"CNY": 36313},
		"td.csv": {"": 31917}, "wechat.csv": {"CNY": 290453}, "wechat.xlsx": {"CNY": 290453},
	}
	files, err := os.ReadDir(filepath.Join(dir, "bills"))
	require.NoError(t, err)
	got := map[string]map[string]int64{}
	for _, file := range files {
		if !sheet.Known(file.Name()) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, "bills", file.Name()))
		require.NoError(t, err)
		l := ledger(t, string(data))
		assert.Empty(t, l.Bills[0].Unreadable, file.Name())
		got[file.Name()] = map[string]int64{}
		for _, total := range bill.Summarize(l.Entries).Totals {
			got[file.Name()][total.Currency] = total.Net
		}
	}
	assert.Equal(t, want, got)
}
