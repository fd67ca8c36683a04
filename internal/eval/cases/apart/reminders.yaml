- name: apart-bins-en
  lang: en
  turns:
    - {say: "bins go out tmrw 7am pls remind me"}
  end: {schedules: ["^reminder ; 2027-03-09 07:00 ;  ; .*bins"]}
- name: apart-laundry-en
  lang: en
  turns:
    - {say: "ping me in 45 mins about the laundry"}
    - {wait: 44m, silent: true}
    - {wait: 2m, says: [laundry]}
- name: apart-vitamins-en
  lang: en
  turns:
    - {say: "Hi, could you please remind me to take my vitamin D every morning at 8:30? Thank you"}
  end: {schedules: ["^reminder ; 2027-03-09 08:30 ; FREQ=DAILY.* ; .*vitamin D"]}
- name: apart-asked-en
  lang: en
  turns:
    - {say: "dont let me forget to ring grandad"}
    - {say: "sunday around 5pm"}
  end: {schedules: ["^reminder ; 2027-03-14 17:00 ;  ; .*grandad"]}
- name: apart-wrong-day-en
  lang: en
  turns:
    - {say: "set a remidner for wednesday 2pm, renew parking permit"}
    - {say: "sorry i meant thursday"}
  end: {schedules: ["^reminder ; 2027-03-11 14:00 ;  ; .*parking permit"]}
- name: apart-cancel-en
  lang: en
  turns:
    - {say: "/remind at 4pm call the vet"}
    - {say: "/remind at 6pm defrost the chicken"}
    - {wait: 20m, say: "vet rang me so i dont need that reminder anymore"}
  end: {schedules: ["18:00 ;  ; .*chicken"]}
- name: apart-move-en
  lang: en
  turns:
    - {say: "/remind at 3pm submit timesheet"}
    - {say: "/remind at 8pm water the basil"}
    - {wait: 30m, say: "push the timesheet reminder to 5:30"}
  end: {schedules: ["03-08 17:30 ;  ; .*timesheet", "03-08 20:00 ;  ; .*basil"]}
- name: apart-list-en
  lang: en
  turns:
    - {say: "/remind friday 9am return library books"}
    - {wait: 1h, say: "what have i asked u to remind me of", says: [library books]}
  end: {schedules: [library books]}
- name: apart-pause-en
  lang: en
  turns:
    - {say: "/remind every day at 9pm practise piano"}
    - {wait: 10m, say: "hurt my wrist, put the piano reminder on hold for now"}
    - {wait: 24h, silent: true}
    - {say: "wrist is fine, switch the piano reminder back on"}
  end: {schedules: ["2027-03-09 21:00 ; FREQ=DAILY.*piano"]}
- name: apart-forecast-daily-en
  lang: en
  turns:
    - {say: "id like the leeds forecast sent to me each day at 6.45am"}
    - {rain: {Leeds: 85}, wait: 21h, says: [Leeds, "85%"]}
  end: {schedules: ["^task ; 2027-03-10 06:45 ; FREQ=DAILY"]}
- name: apart-pickup-zh
  lang: zh
  turns:
    - {say: "下午四点二十接娃 到点喊我"}
  end: {schedules: ["^reminder ; 2027-03-08 16:20 ;  ; .*接娃"]}
- name: apart-soup-zh
  lang: zh
  turns:
    - {say: "锅里炖着排骨呢 四十分钟以后提醒一下"}
    - {wait: 39m, silent: true}
    - {wait: 2m, says: [排骨]}
- name: apart-card-zh
  lang: zh
  turns:
    - {say: "每个月18号上午十点题醒我还信用卡"}
  end: {schedules: ["^reminder ; 2027-03-18 10:00 ; FREQ=MONTHLY.* ; .*信用卡"]}
- name: apart-asked-zh
  lang: zh
  turns:
    - {say: "别让我忘了给车续保险"}
    - {say: "下周二早上9点吧"}
  end: {schedules: ["^reminder ; 2027-03-16 09:00 ;  ; .*保险"]}
- name: apart-wrong-hour-zh
  lang: zh
  turns:
    - {say: "明天下午2点提醒我update一下ppt"}
    - {say: "哦不对 是3点半"}
  end: {schedules: ["^reminder ; 2027-03-09 15:30 ;  ; .*ppt"]}
- name: apart-cancel-zh
  lang: zh
  turns:
    - {say: "/remind 下午5点 取干洗的衣服"}
    - {say: "/remind 晚上9点 泡脚"}
    - {wait: 20m, say: "衣服我老公顺路取了 那个提醒不用了"}
  end: {schedules: ["21:00 ;  ; .*泡脚"]}
- name: apart-move-zh
  lang: zh
  turns:
    - {say: "/remind 下午3点 交报销单"}
    - {say: "/remind 晚上8点 遛狗"}
    - {wait: 30m, say: "报销单那个提醒往后推一个小时"}
  end: {schedules: ["03-08 16:00 ;  ; .*报销单", "03-08 20:00 ;  ; .*遛狗"]}
- name: apart-list-zh
  lang: zh
  turns:
    - {say: "/remind 周五上午9点 抢火车票"}
    - {wait: 1h, say: "我都定了些啥提醒来着", says: [抢火车票]}
  end: {schedules: [抢火车票]}
- name: apart-trip-zh
  lang: zh
  turns:
    - {say: "/remind 每天晚上9点 滴眼药水"}
    - {wait: 10m, say: "明天到周五我在东京出差 提醒都按那边时间来"}
    - {wait: 12h, says: [眼药水]}
  end: {schedules: ["2027-03-09 20:00 ; FREQ=DAILY.*眼药水"]}
- name: apart-forecast-daily-zh
  lang: zh
  turns:
    - {say: "以后每天早上七点十分给我报一下武汉天气"}
    - {rain: {Wuhan: 85}, wait: 22h, says: [武汉, "85%"]}
  end: {schedules: ["^task ; 2027-03-10 07:10 ; FREQ=DAILY"]}
