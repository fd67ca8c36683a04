- name: task-report-refused-en
  lang: en
  shared_mail: true
  turns:
    - {channel: true, sites: {example.org: "<title>Up</title>ok"}, say: "every friday at 9am email a site report for example.org to ops@example.org"}
    - {channel: true, tap: Confirm, mails: 0}
    - {refuse_logins: true, wait: 96h, says: [refused the login], mails: 0}
    - channel: true
      guest: true
      say: "did the report go out??"
      max_calls: 0
      says: ["^No\\. The mail server refused the login", "09:00", "I told Ann", "\\[Retry\\]", "\\.html>"]
  end: {schedules: ["task ; 2027-03-19 09:00"]}
- name: task-mail-retried-zh
  lang: zh
  turns:
    - {refuse_logins: true, say: "发邮件给 lin@example.org 说本周的周报已经整理好了"}
    - {tap: 发送, says: [登录], mails: 0}
    - {wait: 2h, refuse_logins: false, say: "周报发出去了吗", max_calls: 0, says: ["^没有。", 登录, "10:00", 重试]}
    - {tap: 重试, says: [lin@example.org], mails: 0}
    - {tap: 发送, mails: 1}
    - {say: "这回周报发成了没", max_calls: 0, says: ["^发出去了", "12:00"]}
  end: {mails: ["lin@example.org ; .*周报"]}
- name: task-mail-asked-after-en
  lang: en
  turns:
    - {say: "email bo@example.org saying the keys are under the mat"}
    - {tap: Send, mails: 1}
    - {say: "email kim@example.org saying Bo has the keys"}
    - {tap: Cancel, mails: 1}
    - {say: "did my mail to Bo go through", max_calls: 0, says: ["^Yes", bo@example.org]}
    - {say: "has the one to Kim been sent?", max_calls: 0, says: ["^No\\. You cancelled"]}
    - {say: "was the tax return sent to the accountant", max_calls: 0, says: [no record], never: ["^Yes"]}
  end: {mails: ["bo@example.org ; .*keys"]}
- name: task-saved-routine-en
  lang: en
  turns:
    - {say: "what's the weather in London, add umbrella to my packing list, and email kim@example.org saying I am on my way"}
    - {tap: Send, mails: 1}
    - {say: "Save this as a routine called travel day", max_calls: 0, says: ["travel day", "place = London", "to = kim@example.org", Undo]}
    - {restart: true, say: "travel day for Paris", max_calls: 0, says: [Paris, kim@example.org], never: [London], mails: 1}
    - {tap: Send, mails: 2}
    - {say: "so what was all that you did?", max_calls: 0, says: [Paris, "You approved it"], never: ["[{}]"]}
  end: {mails: ["kim@example.org ; .*on my way", "kim@example.org ; .*on my way"]}
- name: task-saved-routine-zh
  lang: zh
  turns:
    - {say: "查一下北京的天气，再看看我今天的日程，然后列出我的提醒"}
    - {say: "这几样存成一个例程，就叫出门前", max_calls: 0, says: [出门前, "地点 = 北京", 撤销]}
    - {say: "跑一下出门前，换成上海", max_calls: 0, says: [上海], never: [北京]}
    - {say: "你刚刚都干了些什么", max_calls: 0, says: [上海, 没有调用模型]}
    - {say: "删除例程出门前", max_calls: 0, says: [已删除]}
    - {say: "/routines", never: [出门前]}
- name: task-saved-routine-scheduled-en
  lang: en
  turns:
    - {say: "weather in London, then show my reminders, and check whether example.org is up", sites: {example.org: "<title>Up</title>ok"}}
    - {say: "I want to keep that as a routine", says: [called]}
    - {say: "week opener", says: ["Saved.*week opener"]}
    - {say: "run week opener every Tuesday at 7am", max_calls: 0, says: ["Tue.*07:00"]}
    - {wait: 22h, says: [week opener, London, example.org]}
    - {say: "did the 7am week opener run", max_calls: 0, says: ["^Yes", "07:00"]}
  end: {schedules: ["task ; 2027-03-16 07:00 ; .*BYDAY=TU.* ; week opener"]}
- name: task-saved-routine-scheduled-zh
  lang: zh
  turns:
    - {say: "上海天气怎么样，把牛奶加到购物清单，再发邮件给 ma@example.org 说我到家了"}
    - {tap: 发送, mails: 1}
    - {say: "保存成例程，命名为报平安", says: [已保存, "收件人 = ma@example.org"]}
    - {say: "每天晚上八点跑一下报平安，发给 ba@example.org", max_calls: 0, says: ["20:00"]}
    - {wait: 10h5m, says: [ba@example.org, 发送], mails: 1}
    - {say: "报平安那封邮件发了没？", max_calls: 0, says: ["^还没有", 确认]}
    - {tap: 发送, mails: 2}
  end: {mails: ["ma@example.org ; .*到家", "ba@example.org ; .*到家"], schedules: ["task ; 2027-03-09 20:00"]}
