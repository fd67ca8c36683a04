- name: apart-briefing-en
  lang: en
  turns:
    - {say: "/settings Singapore"}
    - {inbox: &post-en [{from: "Deals <news@deals.example>", subject: "Spring sale", headers: {List-Unsubscribe: "<mailto:u@deals.example>"}, times: 3}, {from: "Hannah Cole <hannah@example.org>", subject: "Roof quote", body: "The repair comes to 340 pounds. Shall I go ahead?"}, {from: "Tomasz <tomasz@example.net>", subject: "Five-a-side", body: "Can you play this weekend?"}], events: [{title: Site inspection, when: "2027-03-08T15:00"}], say: "gimme the rundown for today, weather diary mail the lot", says: [Singapore, Site inspection, Hannah]}
  end: {events: [Site inspection]}
- name: apart-went-out-en
  lang: en
  turns:
    - {say: '/tool send_email {"to":"joiner@example.org","subject":"Deposit","body":"The deposit is paid."}'}
    - {tap: Send}
    - {wait: 2h, say: "did that email to the joiner actually go", says: ["joiner@example.org|Deposit", "10:00"], mails: 1}
  end: {mails: [^joiner@example.org]}
- name: apart-minutes-en
  lang: en
  turns:
    - {say: "pull the action points out of this\nWe decided to hold the fair on 5 June.\nPetra will book the hall by Friday.\nIdris to print the posters by 20 March.", says: ["Petra.*book the hall.*12 Mar", "Idris.*print the posters"]}
- name: apart-meeting-zh
  lang: zh
  turns:
    - {say: '/tool save_contact {"name":"老郭","address":"guo@example.cn"}'}
    - {events: [{title: 晨会, when: 周三上午9点到11点}], say: "周三找个我有空的点 约老郭聊半小时 给他发个邀请", mails: 0}
    - {tap: 两件都办}
  end: {mails: ["^guo@example.cn"], events: [晨会, "^2027-03-10 1[1-7]:"]}
- name: apart-weekend-zh
  lang: zh
  turns:
    - {say: "/settings 杭州"}
    - {events: [{title: 钢琴课, when: "2027-03-13T10:00"}], say: "这周末咋过 给我规划规划"}
    - {tap: 都来点, says: [钢琴课, "°"]}
  end: {events: [钢琴课]}
- name: apart-two-steps-zh
  lang: zh
  turns:
    - {rain: {Shenzhen: 70}, say: "查一下深圳明天天气 发到 mama@example.cn", mails: 0}
    - {tap: 发送}
  end: {mails: ["^mama@example.cn ; .*70%"]}
- name: apart-digest-en
  lang: en
  turns:
    - {inbox: *post-en, say: "inbox is a state, help me sort through it", says: [Hannah, Tomasz]}
  end: {unread: 5}
- name: apart-routine-en
  lang: en
  turns:
    - {rain: {Oslo: 65}, say: "oslo forecast for tomorrow pls"}
    - {say: "can you save that as a routine, name it ski check"}
    - {say: "which routines have i got now", says: [ski check]}
- name: apart-site-report-en
  lang: en
  turns:
    - {sites: {shop.example.org: "<title>Shop</title>ok"}, say: "test shop.example.org and email the results to it@example.org", mails: 0}
    - {tap: Send}
  end: {mails: ["^it@example.org ; .*shop.example.org"]}
- name: apart-expenses-zh
  lang: zh
  turns:
    - {attach: {wechat.csv: "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n2027-02-18 12:10:00,商户消费,盒马,生鲜,支出,¥210.00,零钱,支付成功,C3,/,/\n2027-02-05 18:00:00,商户消费,滴滴出行,快车,支出,¥38.00,零钱,支付成功,C2,/,/\n2027-01-12 09:00:00,商户消费,盒马,生鲜,支出,¥100.00,零钱,支付成功,C1,/,/\n"}, say: "做份上月的支出报告 跟前一个月比比", says: ["248", "148|100"]}
- name: apart-permissions-zh
  lang: zh
  turns:
    - {say: "哪些事你不问我就会直接干啊", tools: [show_permissions]}
- name: apart-research-zh
  lang: zh
  turns:
    - {search: {for: 钠, results: [{title: "钠离子电池量产", snippet: "钠离子电池的成本比锂电池低三成。", url: "https://tech.example/na1"}, {title: "钠离子电池的短板", snippet: "钠离子电池的能量密度仍然偏低。", url: "https://tech.example/na2"}]}, sites: {tech.example: "<title>钠离子电池</title><p>钠离子电池的成本比锂电池低三成，能量密度仍然偏低。</p>"}, say: "调研下钠离子电池现在啥情况 要带出处", says: ["tech.example/na", "成本|能量密度"]}
