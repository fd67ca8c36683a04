- name: task-notes-mail-en
  lang: en
  turns:
    - say: |
        Can you get the actions out of this and email them to ana@example.org and raj@example.org?
        Had pastries, Raj showed holiday photos.
        We agreed to drop the Basic tier.
        Ana will update the pricing page by Wednesday.
        Raj to brief the resellers by 19 March.
        Still unclear whether existing customers keep their price.
      says: [drop the Basic tier, "Ana: Update the pricing page.*10 Mar", "Raj: Brief the resellers.*19 Mar", existing customers, Set reminders]
      never: [pastries]
      mails: 0
    - {tap: Send}
  end: {mails: ["(?s)^ana@example.org,raj@example.org ; .*Basic tier.*pricing page.*resellers"]}
- name: task-notes-thread-en
  lang: en
  turns:
    - say: "tldr + who owes what"
      channel: true
      quoting: |
        Ana: morning all, how was your weekend?
        Ben: wet lol
        Ana: so do we ship on the 15th or wait for the audit?
        Chen: I'd wait, the audit is only a few days
        Ana: ok let's go with the 22nd then
        Ben: I'll move the release branch by Thursday
        Ana: Chen, can you tell the customers tomorrow?
        Chen: sure
        Dee: I can redo the launch banner
        Dee: do we still need the old status page?
        Ben: no idea
      says: [22nd, "Ben: Move the release branch.*11 Mar", "Chen: Tell the customers", "Dee: Redo the launch banner", old status page]
      never: [weekend, "@", by mail]
    - {tap: Set reminders}
  end: {schedules: ["2027-03-09 09:00", "2027-03-09 09:00", "2027-03-11 09:00.*release branch"]}
- name: task-notes-file-zh
  lang: zh
  turns:
    - say: "这是今天的会，帮忙理出纪要和待办"
      attach:
        周会.txt: |
          参会人：张伟、李娜、小赵
          大家先聊了会儿食堂的新菜。
          会议决定下月起改用新的报销系统。
          张伟周五前提交迁移方案。
          李娜负责培训各部门助理，3月19日前完成。
          旧系统的数据保留多久还没定。
      says: [报销系统, "张伟：提交迁移方案.*12", "李娜：培训.*19", 保留多久, 发给谁]
      never: [食堂]
    - {say: "zhang@example.org", mails: 0}
    - {tap: 发送}
  end: {mails: ["(?s)^zhang@example.org ; 会议纪要.*迁移方案"]}
- name: task-notes-no-mail-zh
  lang: zh
  turns:
    - say: |
        下面这段讨论帮我提炼下分工
        老王：早上好，昨晚球赛看了吗
        小林：看了哈哈
        老王：展会就定在二号馆了
        小林：我来订展位，周三前搞定
        老王：小陈，你把宣传册周四发给印厂
        小陈：没问题
      says: [二号馆, "小林：订展位", "小陈：.*宣传册"]
      never: [球赛]
    - {say: "不用发邮件了", says: [不发邮件]}
  end: {}
- name: task-meeting-en
  lang: en
  turns:
    - {say: "Marta's email is marta@example.org", events: [{title: Workshop, when: wednesday 9am-1pm}]}
    - {say: "grab 45 minutes with Marta on Wednesday wherever I'm free, about the renewal, and send her an invite", says: ["13:00–13:45", marta@example.org], mails: 0}
    - {tap: Do both}
  end: {mails: ["^marta@example.org ; Invitation.*renewal"], events: [Workshop, "^2027-03-10 13:00 ; 13:45"]}
- name: task-meeting-wizard-en
  lang: en
  turns:
    - {say: "I need to get a meeting organised", says: [Who]}
    - {say: "olu@example.org", says: [Which day]}
    - {tap: Tomorrow, says: [How long]}
    - {tap: 1 hour, mails: 0}
    - {tap: Do both}
  end: {mails: ["^olu@example.org ; Invitation"], events: ["^2027-03-09 09:00 ; 10:00"]}
- name: task-meeting-zh
  lang: zh
  turns:
    - {say: "小许的邮箱是 xu@example.org", events: [{title: 培训, when: 周四上午9点到11点}]}
    - {say: "周四看哪会儿有空，跟小许开一小时的会，定好给他发邀请", says: ["11:00–12:00", xu@example.org], mails: 0}
    - {tap: 两件}
  end: {mails: ["^xu@example.org"], events: [培训, "^2027-03-11 11:00 ; 12:00"]}
- name: task-weekend-en
  lang: en
  now: "2027-03-13 09:30"
  turns:
    - {say: "I live in Beijing"}
    - say: "plan my weekend, nothing before 10"
      events: [{title: Lunch with Mei, when: today 12:30-2pm}]
      rain: {Beijing 2027-03-13: 85, Beijing 2027-03-14: 5}
      says: ["(?s)13 Mar.*Lunch with Mei.*14 Mar.*park", Add to calendar]
      never: ["• 0\\d:"]
      max_calls: 0
    - {tap: Add to calendar}
    - {tap: Add all}
  end: {events: [Lunch with Mei, "^2027-03-1[34] 1", "^2027-03-1[34] 1", "^2027-03-14 1", "^2027-03-14 1"]}
- name: task-weekend-zh
  lang: zh
  turns:
    - {say: "我住在上海"}
    - say: "这周末给我排一下，想去骑车，还要理发，上午十点前别安排"
      rain: {Shanghai 2027-03-13: 10, Shanghai 2027-03-14: 90}
      says: [骑车, 理发]
    - {tap: 加到日历}
    - {tap: 全部添加}
  end: {events: ["^2027-03-13 1.*骑车", "^2027-03-14 1.*理发"]}
- name: task-weekend-wizard-zh
  lang: zh
  turns:
    - {say: "周末不知道干嘛，你给计划一下", says: [哪个城市]}
    - {say: "北京", says: [想怎么过]}
    - {tap: 文艺, says: [博物馆, 降雨概率, 加到日历]}
  end: {}
- name: task-trip-en
  lang: en
  turns:
    - say: "We'll be in London on Saturday and Sunday, could you draft an itinerary? Back at the hotel by 7pm"
      search:
        for: London
        results:
          - {title: "The 20 best things to do in London", snippet: "Walk through Hyde Park, then see the crown jewels at the Tower of London.", url: "https://guide.example/london"}
          - {title: "British Museum - Plan your visit", snippet: "Free entry, open daily.", url: "https://museum.example/"}
      says: [British Museum, Hyde Park, museum.example, guide.example/london, Add to calendar]
      never: ["20 best"]
  end: {}
- name: task-trip-zh
  lang: zh
  turns:
    - say: "这周六去北京玩两天，行程你来定"
      search:
        for: 北京
        results:
          - {title: "颐和园_门票与开放时间", snippet: "皇家园林。", url: "https://you.example/1"}
          - {title: "中国国家博物馆 - 参观须知", snippet: "需提前预约。", url: "https://you.example/2"}
      says: [颐和园, 国家博物馆, you.example/1]
    - {tap: 加到日历}
    - {tap: 全部添加}
  end: {events: ["^2027-03-13.*(颐和园|博物馆)", "^2027-03-14.*(颐和园|博物馆)"]}
- name: task-research-en
  lang: en
  turns:
    - say: "Please research sodium-ion batteries, then email the brief to pat@example.org"
      search:
        for: "^sodium-ion batteries$"
        results:
          - {title: "Sodium cells explained", snippet: "How they work.", url: "https://cells.example/"}
          - {title: "Gone", snippet: "Gone.", url: "https://gone.example/"}
          - {title: "Grid storage news", snippet: "A new plant.", url: "https://grid.example/"}
      sites:
        cells.example: "<title>Sodium cells explained</title><p>Sodium-ion batteries store about 160 Wh per kilogram, less than lithium cells. They keep 90% of their capacity at minus 20 degrees. They need no cobalt or lithium at all.</p>"
        gone.example: ""
        grid.example: "<title>Grid storage news</title><p>A 100 MWh storage plant using sodium-ion batteries opened in Hubei in 2024. Makers expect the cells to cost 30% less than lithium ones.</p>"
      says: ["160|100 MWh|30%", "\\[1\\] Sodium cells", "\\[2\\] Grid storage", https://grid.example]
      never: [gone.example]
      mails: 0
    - {tap: Send}
  end: {mails: ["(?s)^pat@example.org ; Brief: sodium-ion batteries ; .*https://cells.example"]}
- name: task-research-zh
  lang: zh
  turns:
    - say: "钙钛矿电池这个方向帮我调研下，要带出处，写好发给 lin@example.org"
      search:
        for: 钙钛矿
        results:
          - {title: "钙钛矿电池入门", snippet: "原理介绍。", url: "https://pv.example/"}
          - {title: "产业观察", snippet: "量产进展。", url: "https://chanye.example/"}
      sites:
        pv.example: "<title>钙钛矿电池入门</title><p>钙钛矿电池的实验室效率已经达到26.7%。它的主要难题是在潮湿和高温下容易衰减。</p>"
        chanye.example: "<title>产业观察</title><p>国内已有3条百兆瓦级钙钛矿电池产线投产。业内预计组件成本可比晶硅低40%。</p>"
      says: ["26.7|40%|3条", "\\[1\\] 钙钛矿电池入门", https://chanye.example]
      mails: 0
    - {tap: 发送}
  end: {mails: ["(?s)^lin@example.org ; 简报.*钙钛矿.*https://pv.example"]}
