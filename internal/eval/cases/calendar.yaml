- name: chain-en
  lang: en
  turns:
    - {say: "Alice's email is alice@example.org", events: [{title: Budget review, when: fri 10-11am}]}
    - {say: "am i free fri? book 2pm w alice and mail her", says: ["Fri 12 Mar: only 10:00–11:00 is taken", "14:00–15:00", alice@example.org, "Do both.*Event only"], mails: 0, max_calls: 0}
    - {tap: Do both}
  end: {mails: ["^alice@example.org ; Invitation.* ; .*12 Mar 14:00"], events: [Budget, "^2027-03-12 14:00 ; 15:00 ; Meeting with Alice"]}
- name: skip-zh
  lang: zh
  turns:
    - {say: "这周四健身不去了", events: [{title: 健身, when: 每周四晚上7点}], says: ["只取消.*11.*这一次，以后照常"]}
    - {tap: 去掉, says: [以后都取消]}
  end: {events: ["^2027-03-18 19:00", "^2027-03-25 19:00"]}
- name: skip-reminder-zh
  lang: zh
  turns:
    - {say: "每周四晚上7点提醒我健身"}
    - {say: "这周四健身不去了", never: [日历里没找到], says: [健身]}
  end: {schedules: ["^reminder ; 2027-03-1[18] 19:00"]}
- name: team-slot-zh
  lang: zh
  zone: Europe/London
  now: "2027-03-09 10:00"
  turns:
    - say: "周四找半小时 我 Ann Dee 都行的"
      people: {Ann: Europe/London, Ben: Asia/Shanghai, Dee: America/New_York}
      guest: true
      channel: true
      says: ["21:00 上海 / 13:00 伦敦 / 08:00 纽约", 团队日历]
    - {say: "do it, weekly", channel: true, replying: true, says: ["From Thu 18 Mar.* 09:00 for Dee"]}
    - {tap: Add}
  end: {events: ["^2027-03-11 13:00 ; 13:30", "^2027-03-18 13:00", "^2027-03-25 13:00"]}
- name: once-en
  lang: en
  turns:
    - {say: "cancel yoga this week", events: [{title: Yoga, when: every wednesday 6pm}], says: [Wed 10 Mar only]}
    - {tap: Remove}
  end: {events: ["^2027-03-17", "^2027-03-24"]}
- name: find-and-move-en
  lang: en
  turns:
    - {say: "when is my dentist appointment", events: [{title: Dentist, when: thursday 3pm}, {title: Sales call, when: friday 9:30am}], says: ["Thu 11 Mar 15:00"], never: [Sales]}
    - {say: "reschedule the dentist to friday 10am", says: ["Clashes with.*Sales call"]}
    - {tap: Move}
  end: {events: [Sales, "^2027-03-12 10:00 ; 11:00 ; Dentist"]}
- name: book-zh
  lang: zh
  turns:
    - {say: "周三下午两点和陈经理谈合同，帮我加到日历", says: ["14:00–15:00"], max_calls: 0}
    - {say: "改成三点", says: ["15:00–16:00"]}
    - {tap: 添加}
    - {say: "礼拜三我都有些啥安排", says: [谈合同]}
  end: {events: ["^2027-03-10 15:00 ; 16:00 ; 和陈经理谈合同$"]}
- name: slot-en
  lang: en
  turns:
    - {say: "find me 90 minutes on wednesday", events: [{title: Workshop, when: wed 9am-1pm}], says: ["13:00–14:30"]}
    - {tap: Book}
    - {tap: Add}
  end: {events: [Workshop, "^2027-03-10 13:00 ; 14:30"]}
- name: which-by-time-en
  lang: en
  turns:
    - {say: "cancel the review", events: [{title: Design review, when: wednesday 10am}, {title: Budget review, when: friday 3pm}], says: [Which]}
    - {say: "10am", says: [Design review]}
    - {tap: Remove}
  end: {events: [Budget]}
- name: which-by-day-en
  lang: en
  turns:
    - {say: "move the review to 4pm", events: [{title: Design review, when: wednesday 10am}, {title: Budget review, when: friday 3pm}], says: [Which]}
    - {say: "the friday one", says: [Budget review]}
    - {tap: Move}
  end: {events: [Design, "^2027-03-12 16:00"]}
