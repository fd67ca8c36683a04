package bills_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func with(text, name, content string) bot.Incoming {
	in := stage.Direct(stage.Owner, text)
	in.Files = []bot.File{{Name: name, Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}}
	return in
}

func TestAConversationAboutABillNeedsNoModel(t *testing.T) {
	r := stagetest.New(t)
	const wechat = `交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
2027-02-22 12:10:00,商户消费,美团,美团外卖,支出,¥143.00,零钱,支付成功,X3,/,/
2027-02-10 12:10:00,商户消费,邻里超市,/,支出,¥412.80,零钱,支付成功,X2,/,/
2027-02-01 09:00:00,转账,老周,/,支出,"¥1,800.00",零钱,对方已收钱,X1,/,/
`
	assert.Contains(t, r.Tell(with("二月的钱花哪去了", "微信支付账单.csv", wechat)).Text(), "2月净支出 ¥2,355.80")
	assert.Contains(t, r.Say("错了 给老周那1800是房租 以后都这么算").Text(), "住房 ¥0.00 → ¥1,800.00")
	assert.Contains(t, r.Say("/memory").Text(), "账单里“老周”算房租")
	assert.Contains(t, r.Say("房租花了多少").Text(), "2月住房花了 ¥1,800.00")
	assert.Contains(t, r.Say("外卖比一月多花了多少").Text(), "我只有2月的账单，发我1月的就能比。")
	r.Say("/forget 老周算房租")
	assert.Contains(t, r.Say("房租花了多少").Text(), "2月住房花了 ¥0.00")
	assert.Contains(t, r.Tell(with("再整理一下账单", "微信支付账单.csv", wechat)).Text(), "净支出 ¥2,355.80")
}
