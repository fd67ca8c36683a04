- name: task-wet-day-list-en
  lang: en
  turns:
    - rain: {Lisbon: 85}
      say: "look at Wednesday's forecast for Lisbon, and if it's going to rain put a poncho on my shopping list and remind me Tuesday at 8pm to pack it"
    - {say: "what's on my shopping list", says: [poncho]}
  end: {schedules: ["^reminder ; 2027-03-09 20:00 ; .*pack"]}
- name: task-dry-day-keeps-event-en
  lang: en
  turns:
    - rain: {Berlin: 0}
      events: [{title: Barbecue, when: sat 5pm}]
      say: "How's Saturday looking in Berlin? If it rains, cancel the barbecue, otherwise add charcoal to the shopping list"
      says: [not needed]
    - {say: "let me see the shopping list now", says: [charcoal]}
  end: {events: [Barbecue]}
- name: task-down-sites-mail-en
  lang: en
  turns:
    - sites: {shop.example.org: "<p>ok</p>", pay.example.org: "", blog.example.org: "<p>ok</p>"}
      say: "ping shop.example.org, pay.example.org and blog.example.org, then email noc@example.org about the ones that are down"
      mails: 0
    - {tap: Send}
  end: {mails: ["^noc@example.org ; [^;]* ; [^\\n]*pay.example.org[^\\n]*$"]}
- name: task-free-then-book-en
  lang: en
  turns:
    - events: [{title: Dentist, when: thu 9am}]
      say: "if I'm free Thursday at 3pm, schedule a design review, otherwise remind me tomorrow at 9am to find another slot"
    - {tap: Add}
  end: {events: [Dentist, "^2027-03-11 15:00 ; 16:00 ; .*design review"]}
- name: task-search-write-mail-en
  lang: en
  prose: true
  turns:
    - search: {results: [{title: "Night ferry to Kiel", snippet: "The ferry leaves Oslo at 14:00 and takes 20 hours.", url: "https://ferry.example/kiel"}]}
      say: "google the Oslo to Kiel ferry, sum it up in one sentence and send that to mia@example.org"
      mails: 0
    - {tap: Send}
  end: {mails: ["^mia@example.org ; .*(Kiel|ferry)"]}
- name: task-four-parts-en
  lang: en
  turns:
    - say: "put batteries on the shopping list, remind me at 4pm to water the plants, what's 18% of 250, and how warm is it in Lisbon"
      tools: [add_to_list, set_reminder, calculate, get_weather]
      says: [batteries, "45", Lisbon]
  end: {schedules: ["^reminder ; 2027-03-08 16:00 ; .*water the plants$"]}
- name: task-wet-day-cancel-zh
  lang: zh
  turns:
    - rain: {Shanghai: 90}
      events: [{title: 野餐, when: 周六上午10点}]
      say: "看下周六上海的天气，如果下雨就取消周六的野餐"
    - {tap: 去掉}
- name: task-search-save-remind-zh
  lang: zh
  turns:
    - search: {results: [{title: "杭州两日游路线", snippet: "第一天西湖，第二天灵隐寺。", url: "https://trip.example/hz"}]}
      say: "帮我搜搜杭州两日游攻略，把搜到的保存到 hangzhou.md，另外明天早上九点提醒我订酒店"
    - {tap: 保存}
    - {say: "打开 hangzhou.md", says: [trip.example/hz]}
  end: {schedules: ["^reminder ; 2027-03-09 09:00 ; .*订酒店"]}
- name: task-site-fine-no-mail-zh
  lang: zh
  turns:
    - sites: {api.example.org: "<p>ok</p>"}
      say: "测一下 api.example.org，要是打不开就给 ops@example.org 发邮件，顺便把续费域名加到待办"
      says: [不用做, 续费域名]
      mails: 0
- name: task-mail-came-zh
  lang: zh
  turns:
    - inbox: [{from: "Lena <lena@example.org>", subject: 合同, body: 合同已经签好了。}]
      say: "看看邮箱，如果有新邮件，就下午三点提醒我回邮件，再把整理合同加到待办"
    - {tap: 两件都办}
  end: {schedules: ["^reminder ; 2027-03-08 15:00 ; .*回邮件"]}
- name: task-two-cities-mail-zh
  lang: zh
  turns:
    - {say: "查一下明天北京和上海的天气，然后把结果发给 lin@example.org", mails: 0}
    - {tap: 发送}
  end: {mails: ["^lin@example.org ; .*北京.*上海"]}
- name: task-four-parts-zh
  lang: zh
  turns:
    - say: "晚上八点提醒我给奶奶打电话，购物清单加上酱油，算一下 36 乘 12，还有周五下午我有空吗"
      tools: [set_reminder, add_to_list, calculate, check_calendar]
      says: [酱油, "432", 有空]
  end: {schedules: ["^reminder ; 2027-03-08 20:00 ; .*给奶奶打电话$"]}
