- name: month-correction-comparison-zh
  lang: zh
  turns:
    - say: "上个月钱都花哪了"
      attach: &wallets
        alipay.csv: |
          导出信息：
          交易时间,交易分类,交易对方,对方账号,商品说明,收/支,金额,收/付款方式,交易状态,交易订单号,商家订单号,备注,
          2027-03-02 12:00:00,餐饮美食,巷口面馆,/,午饭,支出,26.00,余额,交易成功,B8,,,
          2027-02-25 09:00:00,信用借还,花呗,/,花呗还款,不计收支,1200.00,示例银行(0001),还款成功,B7,,,
          2027-02-20 19:00:00,退款,云衣旗舰店,/,退款-毛衣,不计收支,318.00,花呗,退款成功,B5_1,,,
          2027-02-18 10:00:00,服饰装扮,云衣旗舰店,/,毛衣,支出,318.00,花呗,交易关闭,B5,,,
          2027-02-14 18:30:00,餐饮美食,饿了么,/,外卖订单,支出,86.50,花呗,交易成功,B4,,,
          2027-02-09 08:00:00,交通出行,铁路12306,/,火车票,支出,553.00,余额,交易成功,B3,,,
          2027-02-03 17:00:00,日用百货,邻里超市,/,年货,支出,412.80,余额,交易成功,B2,,,
        wechat.csv: |
          微信支付账单明细,,,,,,,,,,
          交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
          2027-02-22 12:10:00,商户消费,美团,美团外卖,支出,¥43.00,零钱,支付成功,X4,/,/
          2027-02-10 10:00:00,购买理财通,理财通,货币基金,/,¥5000.00,零钱,支付成功,X3,/,/
          2027-02-06 20:00:00,转账,小周,/,支出,¥200.00,零钱,对方已收钱,X2,/,/
          2027-02-01 09:00:00,转账,老张,/,支出,"¥2,300.00",零钱,对方已收钱,X1,/,/
      tools: [summarize_bill]
      says: ["2月净支出 ¥3,595.30，已扣退款 ¥318.00", "老张 ¥2,300.00"]
      max_calls: 0
    - {wait: 3m, say: "不对 给老张那2300是房租 以后都这么算", tools: [correct_bill], says: ["住房 ¥0.00 → ¥2,300.00", "还是 ¥3,595.30"], max_calls: 0}
    - {wait: 2m, say: "外卖比1月多多少", tools: [summarize_bill], says: ["发我1月的就能比"], never: ["¥"], max_calls: 0}
    - say: "这是一月的"
      attach:
        微信支付账单-1月.csv: |
          交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
          2027-01-20 12:10:00,商户消费,美团,美团外卖,支出,¥100.00,零钱,支付成功,Y2,/,/
          2027-01-01 09:00:00,转账,老张,/,支出,"¥2,300.00",零钱,对方已收钱,Y1,/,/
      says: ["住房 ¥2,300.00"]
    - {say: "2月的外卖比1月多了多少", says: ["2月比1月多 ¥29.50"]}
  end: {facts: [老张.*房租]}
- name: one-category-zh
  lang: zh
  turns:
    - {say: "二月份交通上用掉多少", attach: *wallets, tools: [summarize_bill], says: ["¥553.00"]}
    - {say: "饿了么一共花了多少", tools: [summarize_bill], says: ["¥86.50"]}
- name: paid-twice-en
  lang: en
  turns:
    - say: "subs we pay twice?"
      channel: true
      attach: &card
        export.csv: |
          Date,Description,Amount,Currency
          2027-02-01,FIGMA MONTHLY 8841,-45.00,USD
          2027-02-02,PRET A MANGER,-6.20,GBP
          2027-02-03,PRET A MANGER,-6.20,GBP
          2027-02-04,PLANWISE.IO,-24.00,GBP
          2027-02-05,ZOOM.US,-12.99,GBP
          2027-02-09,PLANWISE.IO,-24.00,GBP
          2027-02-11,TESCO STORES 2231,-58.40,GBP
          2027-02-15,Figma Inc,-45.00,USD
          2027-02-20,PAYMENT RECEIVED - THANK YOU,600.00,GBP
          2027-02-24,HARBOUR LIGHTS INN,-210.00,GBP
          2027-03-05,ZOOM.US,-12.99,GBP
      tools: [summarize_bill]
      says: ["2 likely duplicates", "FIGMA.*1 Feb US\\$45.00, 15 Feb US\\$45.00", "PLANWISE.*4 Feb £24.00, 9 Feb £24.00"]
      never: ["zoom", "pret", "600"]
      max_calls: 0
- name: month-and-rule-en
  lang: en
  turns:
    - {say: "what did the money go on in feb", attach: *card, tools: [summarize_bill], says: ["February: £341.79 \\+ US\\$90.00"]}
    - {say: "nope, the 58.40 at tesco was a gift", tools: [correct_bill], says: ["Gifts £0.00 → £58.40", "still £341.79"]}
    - {say: "how much did we spend at pret?", tools: [summarize_bill], says: ["£12.40 in 2 purchases"]}
    - {say: "forget the tesco rule", tools: [forget]}
    - {say: "how much went on groceries", tools: [summarize_bill], says: ["£58.40"]}
- name: no-bill-yet-en
  lang: en
  turns:
    - {say: "Organize this month's expenses", says: ["no bill yet"]}
