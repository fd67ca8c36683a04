- name: stretch-en
  lang: en
  turns:
    - {say: "remind me in 2 minutes to stretch", says: ["10:02", once]}
    - {wait: 90s, silent: true}
    - {wait: 40s, says: ["⏰ stretch"]}
- name: stretch-zh
  lang: zh
  turns:
    - {say: "3分钟后叫我起来活动一下", says: ["10:03", 一次]}
    - {restart: true, wait: 4m, says: ["⏰ 起来活动"]}
- name: typos-and-move-en
  lang: en
  now: "2027-03-08 09:10"
  turns:
    - {say: "remnd me at 3 to call teh dentist", says: ["Mon 8 Mar\\) 15:00, once: call teh dentist"]}
    - {say: "no, make it 4", says: ["16:00"]}
  end: {schedules: ["2027-03-08 16:00 ;  ; call teh dentist$"]}
- name: weekday-zh
  lang: zh
  turns:
    - {say: "周五下午三点要开会，记得提醒我", says: ["周五 3/12 15:00"]}
  end: {schedules: ["2027-03-12 15:00 ;  ; .*开会"]}
- name: undo-en
  lang: en
  turns:
    - {say: "i keep forgetting the recycling, give me a poke about it thursday 7pm", says: ["Thu 11 Mar 19:00"]}
    - {tap: Undo, says: [Undone]}
- name: no-time-zh
  lang: zh
  turns:
    - {say: "提醒我取快递", says: [什么时候]}
    - {say: "晚上七点半", says: ["19:30"]}
  end: {schedules: ["2027-03-08 19:30 ;  ; 取快递$"]}
- name: two-requests-en
  lang: en
  turns:
    - {say: "what's the weather in Oslo tomorrow, and remind me at 6pm to pack", tools: [get_weather, set_reminder], says: [Oslo]}
  end: {schedules: ["2027-03-08 18:00 ;  ; pack$"]}
- name: two-requests-zh
  lang: zh
  turns:
    - {say: "查下上海明天天气，然后晚上9点提醒我收拾行李", tools: [get_weather, set_reminder], says: [上海]}
  end: {schedules: ["2027-03-08 21:00 ;  ; 收拾行李$"]}
