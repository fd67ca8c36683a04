- name: task-briefing-en
  lang: en
  zone: Europe/London
  now: "2027-03-09 07:10"
  turns:
    - {say: "I live in London"}
    - {say: "remind me today at 5pm to collect the parcel"}
    - events: [{title: Budget review, when: "2027-03-09T14:00"}]
      inbox: &post
        - {from: "CI <noreply@ci.example.com>", subject: "Build passed", body: "Nothing to do.", times: 6}
        - {from: "Omar <omar@example.org>", subject: "Contract draft", body: "Does clause 4 work for you?"}
        - {from: "Ines <ines@example.org>", subject: "Lunch venue", body: "Could you pick a place?"}
      say: "morning! what's my briefing look like"
      says: ["London.*Budget review.*17:00 collect the parcel.*1\\. Ines.*2\\. Omar"]
      never: [Build passed]
      max_calls: 0
    - {say: "reply to the second one: clause 4 is fine", replying: true, mails: 0}
    - {tap: Send}
  end: {mails: ["omar@example.org ; Re: Contract draft ; .*clause 4 is fine"], events: [Budget review], schedules: [collect the parcel]}
- name: task-briefing-zh
  lang: zh
  now: "2027-03-09 07:10"
  turns:
    - {say: "我住在北京"}
    - events: [{title: 预算评审, when: "2027-03-09T14:00"}]
      inbox: &letters
        - {from: "构建 <noreply@ci.example.com>", subject: "构建通过", body: "无需处理。", times: 6}
        - {from: "赵敏 <zhao@example.cn>", subject: "季度预算", body: "麻烦周四前把预算表发我。"}
      say: "早 今天的早报呢"
      says: ["北京.*预算评审.*1\\. 赵敏"]
      max_calls: 0
    - {say: "第一封写了什么", says: [预算表]}
  end: {events: [预算评审], unread: 7}
- name: task-briefing-scheduled-en
  lang: en
  zone: Europe/London
  turns:
    - {say: "I live in London"}
    - {say: "send me the briefing every weekday at 7", says: ["Mon–Fri.*07:00"]}
    - {inbox: *post, wait: 22h, says: ["London.*Omar"]}
  end: {schedules: ["task ; 2027-03-10 07:00 ; .*MO,TU,WE,TH,FR"]}
- name: task-briefing-after-power-cut-zh
  lang: zh
  now: "2027-03-11 10:30"
  turns:
    - {say: "我住在北京"}
    - {say: "工作日早上7点半发我天气日程和重要邮件", says: ["周一至周五.*07:30", 调休, 现在试一次]}
    - {inbox: *letters, tap: 现在试一次, says: ["北京.*📅.*赵敏"]}
    - {say: "明天早上8点提醒我带合同"}
    - {wait: 19h30m, events: [{title: 客户拜访, when: "2027-03-12T15:00"}], silent: true}
    - {down: 3h, says: ["^[^\\[]*离线[^\\[]*带合同[^\\[]*08:00[^\\[]*北京[^\\[]*客户拜访[^\\[]*赵敏"]}
    - {wait: 5m, say: "在吗", never: [带合同.*迟到]}
  end: {schedules: ["task ; 2027-03-15 07:30"], events: [客户拜访]}
- name: task-briefing-after-power-cut-en
  lang: en
  zone: Europe/London
  now: "2027-03-11 20:00"
  turns:
    - {say: "I live in London"}
    - {say: "every day at 6:45am give me my morning brief"}
    - {say: "remind me tomorrow at 8am to feed the cat"}
    - {down: 13h, says: ["^[^\\[]*offline[^\\[]*feed the cat[^\\[]*London"]}
    - {tap: 10 min, says: ["09:10"]}
  end: {schedules: ["reminder ; 2027-03-12 09:10", "task ; 2027-03-13 06:45"]}
- name: task-digest-en
  lang: en
  turns:
    - events: [{title: Dentist, when: "2027-03-10T11:00"}]
      inbox:
        - {from: "Shop <hello@shop.example>", subject: "40% off", headers: {List-Unsubscribe: "<mailto:u@shop.example>"}, times: 2}
        - {from: "Kim <kim@example.org>", subject: "Roadmap chat", body: "Shall we meet on Wednesday at 3pm in Room 2?"}
        - {from: "Omar <omar@example.org>", subject: "Contract draft", body: "Does clause 4 work for you?"}
      say: "can we triage what's piled up in my mail"
      says: ["Omar.*Kim.*Dentist"]
      max_calls: 0
    - {tap: Archive them, says: ["2 "]}
    - {tap: Confirm}
  end: {folders: {Archive: [40% off, 40% off], INBOX: [Roadmap, Contract]}, events: [Dentist]}
- name: task-digest-zh
  lang: zh
  turns:
    - events: [{title: 看牙, when: "2027-03-10T11:00"}]
      inbox:
        - {from: "构建 <noreply@ci.example.com>", subject: "构建通过", body: "无需处理。", times: 2}
        - {from: "孙磊 <sun@example.cn>", subject: "方案评审会", body: "周三下午3点在二楼会议室开会，请参加。"}
      say: "收件箱乱糟糟的 给我归置归置"
      says: ["孙磊.*看牙"]
      max_calls: 0
    - {tap: 归档这些}
    - {tap: 确认}
  end: {folders: {Archive: [构建通过, 构建通过], INBOX: [方案评审会]}, events: [看牙]}
- name: task-expenses-en
  lang: en
  turns:
    - say: "put February's expense report together and mail it to lee@example.org"
      attach:
        bank.csv: |
          Date,Description,Amount
          2027-01-02,Tesco,-40.00
          2027-01-30,Uber,-10.00
          2027-02-01,Tesco,-62.50
          2027-02-14,Netflix,-9.99
          2027-02-14,Netflix,-9.99
          2027-02-27,Uber,-20.00
      says: ["102\\.48", "52\\.48", "Netflix.*9\\.99.*9\\.99"]
      mails: 0
    - {tap: Send}
  end: {mails: ["^lee@example.org ; .*102\\.48"]}
- name: task-expenses-zh
  lang: zh
  turns:
    - say: "2月的开销帮我出个月报"
      attach:
        wechat.csv: |
          交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注
          2027-02-22 12:10:00,商户消费,美团,美团外卖,支出,¥43.00,零钱,支付成功,X4,/,/
          2027-02-10 10:00:00,商户消费,爱奇艺,会员,支出,¥25.00,零钱,支付成功,X3,/,/
          2027-02-10 10:01:00,商户消费,爱奇艺,会员,支出,¥25.00,零钱,支付成功,X2,/,/
          2027-01-03 09:00:00,商户消费,美团,美团外卖,支出,¥60.00,零钱,支付成功,X1,/,/
      says: ["¥93\\.00", "多 ¥33\\.00", "爱奇艺.*25\\.00.*25\\.00"]
      max_calls: 0
- name: task-site-report-en
  lang: en
  turns:
    - sites: &sites {alpha.example.com: "<p>ok</p>", beta.example.com: ""}
      say: "do the site inspection for http://alpha.example.com and http://beta.example.com, report goes to dana@example.org"
      says: [beta.example.com]
      mails: 0
      max_calls: 0
    - {tap: Send}
  end: {mails: ["^dana@example.org ; .*beta.example.com"]}
- name: task-site-report-zh
  lang: zh
  turns:
    - sites: *sites
      say: "给 http://alpha.example.com http://beta.example.com 做个巡检 报告给 wu@example.cn"
      says: [beta.example.com]
      mails: 0
      max_calls: 0
    - {tap: 发送}
  end: {mails: ["^wu@example.cn ; .*beta.example.com"]}
- name: task-routine-from-the-list-zh
  lang: zh
  turns:
    - {say: "我住在北京"}
    - {say: "你都能跑些什么例程啊", says: ["每日简报.*月度开支"], max_calls: 0}
    - {inbox: *letters, tap: 每日简报, says: ["北京.*赵敏"]}
  end: {unread: 7}
