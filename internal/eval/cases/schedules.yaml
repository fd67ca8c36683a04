- name: snooze-by-reply-zh
  lang: zh
  now: "2027-03-08 15:50"
  turns:
    - {say: "四点提醒我给牙医打电话"}
    - {wait: 12m, says: ["⏰ 给牙医打电话.*完成.*10 分钟.*明天"]}
    - {say: "在开会 半小时后", replying: true, says: ["16:32"]}
  end: {schedules: ["2027-03-08 16:32 ;  ; 给牙医打电话$"]}
- name: snooze-by-button-en
  lang: en
  turns:
    - {say: "in 5 min remind me to flip the roast"}
    - {wait: 5m, says: [flip the roast]}
    - {tap: 10 min, says: ["10:15"]}
    - {wait: 11m, says: [flip the roast]}
    - {tap: Done, says: ["✅"]}
- name: small-hours-zh
  lang: zh
  now: "2027-03-10 00:20"
  turns:
    - {say: "明早8点叫我交材料", says: ["今天（周三 3/10）08:00", "改成.*周四"]}
  end: {schedules: ["2027-03-10 08:00 ;  ; 交材料$"]}
- name: lunar-zh
  lang: zh
  now: "2027-03-14 11:00"
  turns:
    - {say: "我妈生日农历八月初三 每年提前三天提醒", says: ["8/31", 农历]}
  end: {schedules: ["2027-08-31 .* ; 我妈生日$"]}
- name: trip-zh
  lang: zh
  now: "2027-03-14 20:00"
  turns:
    - {say: "每天早上九点提醒我吃药"}
    - {say: "下周去伦敦 提醒按那边时间", says: [哪天到哪天]}
    - {say: "15号到19号", tools: [set_trip], says: [Europe/London, "09:00 吃药"]}
  end: {schedules: ["2027-03-15 17:00 ; FREQ=DAILY"]}
- name: trip-en
  lang: en
  turns:
    - {say: "remind me every day at 8pm to take my tablets"}
    - {say: "I'm in London 9-12 March, have my reminders go by UK time", tools: [set_trip], says: ["20:00 take my tablets"]}
  end: {schedules: ["2027-03-08 20:00 ; FREQ=DAILY"]}
- name: standup-en
  lang: en
  zone: Europe/London
  turns:
    - {channel: true, say: "every weekday 9:30 post standup prompt here", says: ["Mon–Fri.*09:30.*London", "Tue 9 Mar", Undo]}
    - {channel: true, say: "skip fridays", says: ["Thu"]}
    - {wait: 24h, says: [standup prompt]}
  end: {schedules: ["2027-03-10 09:30 ; .*BYDAY=MO,TU,WE,TH(;|\\s)"]}
- name: private-en
  lang: en
  turns:
    - {guest: true, say: "remind me 4pm re my doctors appt, dont tell anyone", says: ["16:00"]}
    - {channel: true, say: "what reminders are there", tools: [list_reminders], never: [doctor]}
  end: {schedules: ["2027-03-08 16:00 ;  ; my doctors appt"]}
- name: pause-en
  lang: en
  turns:
    - {sites: {example.org: "<p>fine</p>"}, guest: true, say: "/remind tomorrow 9am my own thing"}
    - {channel: true, say: "/remind every weekday 9:30 standup"}
    - {channel: true, say: "check example.org every 10m, yell if down", tools: [set_watch]}
    - {channel: true, say: "pause everything til the 22nd except the site checks", tools: [pause_reminders], says: ["Paused until Mon 22 Mar.*standup.*Still running.*example.org"]}
  end: {schedules: ["^watch ; 2027-03-08 10:10", "2027-03-09 09:00 ;  ; my own thing", "2027-03-22 09:30 ; .*standup"]}
- name: pause-zh
  lang: zh
  turns:
    - {say: "每天晚上八点提醒我背单词"}
    - {say: "背单词的提醒先暂停一下", tools: [pause_reminders]}
    - {wait: 48h, silent: true}
    - {say: "把提醒恢复了吧", tools: [resume_reminders], says: ["3/10.*20:00"]}
  end: {schedules: ["2027-03-10 20:00"]}
- name: cancel-en
  lang: en
  turns:
    - {say: "remind me at 5 to phone the garage"}
    - {say: "remind me tomorrow at 8 to put the bins out"}
    - {say: "what have I got coming up, reminder-wise?", tools: [list_reminders], says: ["1\\. .*garage.*2\\. .*bins"]}
    - {say: "actually bin the garage reminder", says: [garage]}
  end: {schedules: [bins]}
- name: cancel-one-zh
  lang: zh
  turns:
    - {say: "每周四晚上7点提醒我健身"}
    - {say: "这周四健身不去了", says: ["只取消.*3/11 19:00"]}
    - {tap: 只这次, says: ["3/18"]}
  end: {schedules: ["2027-03-18 19:00"]}
- name: move-en
  lang: en
  turns:
    - {say: "remind me at 3pm to sign the lease"}
    - {say: "remind me at 6pm to cook"}
    - {say: "could you shift the lease reminder to 4:30", tools: [change_reminder], says: ["15:00 → .*16:30"]}
  end: {schedules: ["16:30 ;  ; sign the lease", "18:00 ;  ; cook"]}
- name: move-zh
  lang: zh
  turns:
    - {say: "下午三点提醒我签合同"}
    - {say: "晚上六点提醒我做饭"}
    - {say: "签合同那个改到明天上午十点", tools: [change_reminder]}
  end: {schedules: ["18:00 ;  ; 做饭", "2027-03-09 10:00 ;  ; 签合同"]}
- name: task-en
  lang: en
  turns:
    - {say: "weekdays 7:30, send me the weather in Oslo", tools: [schedule_task], says: ["Mon–Fri"]}
    - {tap: Try it now, says: ["Oslo.*Mon 8 Mar"]}
    - {rain: {Oslo: 90}, wait: 22h, says: ["Oslo.*Tue 9 Mar.*90%"]}
  end: {schedules: ["^task ; 2027-03-10 07:30"]}
- name: task-zh
  lang: zh
  turns:
    - {say: "工作日早上7点半发我天气", says: [哪个城市|哪里]}
    - {say: "上海", says: [调休, 现在试一次]}
    - {wait: 22h, says: ["上海.*3/9"]}
  end: {schedules: ["^task ; 2027-03-10 07:30"]}
