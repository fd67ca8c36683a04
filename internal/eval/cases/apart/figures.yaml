- name: apart-split-en
  lang: en
  turns:
    - {say: "186.40 split 4 ways", says: ["46\\.6"]}
- name: apart-clock-en
  lang: en
  turns:
    - {say: "time in new york rn?", says: ["21:00|9:00 ?pm"]}
- name: apart-spending-en
  lang: en
  turns:
    - {attach: {statement.csv: "Date,Description,Amount\n2027-02-02,Lidl,-31.20\n2027-02-09,Shell,-55.00\n2027-02-17,Lidl,-18.80\n2027-02-21,Spotify,-11.99\n"}, say: "how much did i blow in feb", says: ["116\\.99"]}
- name: apart-table-en
  lang: en
  turns:
    - {attach: {hours.csv: "Name,Project,Hours\nAsha,Web,12\nColm,Web,7\nAsha,App,9\nColm,App,4\n"}, say: "total hours per person pls", says: ["Asha\\D*21", "Colm\\D*11"]}
- name: apart-code-en
  lang: en
  turns:
    - {say: "run this python for me: print(sum(range(7, 700, 7)))", says: ["34,?650"]}
- name: apart-discount-zh
  lang: zh
  turns:
    - {say: "1280打七五折是多少钱", says: ["960"]}
- name: apart-date-zh
  lang: zh
  turns:
    - {say: "今年端午是几月几号啊", says: ["6/9|6月9"]}
- name: apart-spending-zh
  lang: zh
  turns:
    - {attach: {微信账单.csv: "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n2027-02-20 12:10:00,商户消费,瑞幸咖啡,咖啡,支出,¥19.00,零钱,支付成功,A3,/,/\n2027-02-11 18:00:00,商户消费,滴滴出行,快车,支出,¥46.50,零钱,支付成功,A2,/,/\n2027-02-03 09:00:00,商户消费,阿强小店,商品,支出,¥120.00,零钱,支付成功,A1,/,/\n"}, say: "看看我二月一共花了多少", says: ["185\\.5"]}
    - {wait: 2m, say: "阿强小店那笔其实是吃饭的 算餐饮", says: ["139"]}
- name: apart-table-zh
  lang: zh
  turns:
    - {attach: {成绩.csv: "姓名,班级,分数\n小林,一班,90\n小何,一班,80\n小吴,二班,70\n小郑,二班,76\n"}, say: "各班平均分算一下", says: ["一班\\D*85", "二班\\D*73"]}
- name: apart-sql-zh
  lang: zh
  turns:
    - {attach: {stock.csv: "item,qty\nbolt,140\nnut,35\nwasher,12\n"}, say: "跑下这个sql select sum(qty) from stock where qty < 100", says: ["47"]}
