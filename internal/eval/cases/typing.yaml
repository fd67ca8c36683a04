- name: three-quick-messages-zh
  lang: zh
  paced: true
  turns:
    - sites: {shop.example: '<html><title>咖啡机</title><p class="price">¥1,699</p></html>'}
      before: [盯一下这个, "https://shop.example/p/88"]
      say: 低于1500叫我
      says: ["1,699", "1,?500"]
  end: {schedules: ["^watch"]}
- name: reminder-in-pieces-en
  lang: en
  paced: true
  turns:
    - {before: ["remind me", "tomorrow 8am"], say: "to take the bins out", never: ["\\?"]}
  end: {schedules: ["2027-03-09 08:00 ;  ; take the bins out$"]}
- name: edited-message-zh
  lang: zh
  turns:
    - {say: "下午三点提醒我去取快递"}
    - {say: "下午五点提醒我去取快递", edit: true, says: ["17:00"]}
  end: {schedules: ["2027-03-08 17:00 ;  ; 去取快递$"]}
- name: thread-follow-up-en
  lang: en
  zone: Europe/London
  turns:
    - {say: "every weekday 9:30 post standup prompt here", channel: true}
    - {say: "skip fridays", channel: true, unaddressed: true, says: ["Mon.*Thu"]}
    - {say: "lol finally", channel: true, guest: true, unaddressed: true, silent: true}
    - {say: "lol finally", channel: true, unaddressed: true, silent: true}
  end: {schedules: ["BYDAY=MO,TU,WE,TH(;| )"]}
- name: thread-summary-en
  lang: en
  prose: true
  turns:
    - say: summarise
      channel: true
      thread: ["alerts: disk 91% on build-2", "Ben: I'm clearing the old docker images now"]
      says: [build-2, Ben]
- name: thread-actions-en
  lang: en
  turns:
    - say: "tldr + who owes what"
      channel: true
      thread: ["Ana: should we move the offsite?", "Ben: the venue is free on the 22nd", "Ana: ok, agreed, we move it to the 22nd", "Ben: I'll rebook the venue by Thursday", "Chen: I will tell the team tomorrow", "Dee: do we still need a bus?"]
      says: [22nd, "Ben.*venue", "Chen.*team", bus, Set reminders]
- name: thread-summary-zh
  lang: zh
  turns:
    - say: 帮我总结下谁负责什么
      channel: true
      thread: ["老周: 那就定了，周五上线", "小美: 我来写更新说明，周四给", "阿强: 我负责通知客服"]
      says: ["小美.*更新说明", "阿强.*客服"]
- name: run-on-requests-zh
  lang: zh
  turns:
    - {say: "明天北京天气咋样 下午三点提醒我交房租", tools: [get_weather, set_reminder]}
    - {say: "哦不对 不是房租 是水费"}
  end: {schedules: ["2027-03-08 15:00 ;  ; 交水费$"]}
