- name: apart-day-en
  lang: en
  turns:
    - {events: [{title: Physio, when: "2027-03-09T11:00"}, {title: Parents evening, when: "2027-03-11T18:00"}], say: "wat have i got on tmrw", says: [Physio, "11:00"], never: [Parents]}
  end: {events: [Physio, Parents]}
- name: apart-free-en
  lang: en
  turns:
    - {events: [{title: Supplier visit, when: wednesday 2-4pm}], say: "Would Wednesday at 3 work for me or do I have something?", says: [Supplier visit]}
  end: {events: [Supplier]}
- name: apart-add-en
  lang: en
  turns:
    - {say: "haircut sat 10:30 put it in my calender"}
    - {tap: Add}
  end: {events: ["^2027-03-13 10:30 ; .*haircut"]}
- name: apart-corrected-en
  lang: en
  turns:
    - {say: "block out thursday 1-3pm for tax paperwork"}
    - {say: "actually friday"}
    - {tap: Add}
  end: {events: ["^2027-03-12 13:00 ; 15:00 ; .*tax paperwork"]}
- name: apart-move-en
  lang: en
  turns:
    - {events: [{title: Piano tuner, when: "2027-03-10T09:00"}], say: "piano tuner cant do wednesday, shift it to thursday 4pm"}
    - {tap: Move}
  end: {events: ["^2027-03-11 16:00 ; 17:00 ; Piano tuner"]}
- name: apart-cancel-en
  lang: en
  turns:
    - {events: [{title: Book club, when: "2027-03-11T19:00"}, {title: Squash, when: "2027-03-12T18:00"}], say: "book club is off, take it out of my diary"}
    - {tap: Remove}
  end: {events: [Squash]}
- name: apart-slot-en
  lang: en
  turns:
    - {events: [{title: Training, when: thursday 9am-2pm}], say: "when do i have a spare 2 hrs on thurs", says: ["14:00"]}
  end: {events: [Training]}
- name: apart-day-zh
  lang: zh
  turns:
    - {events: [{title: 产检, when: "2027-03-09T11:00"}, {title: 家长会, when: "2027-03-11T18:00"}], say: "明儿我有啥事没", says: [产检, "11:00"], never: [家长会]}
  end: {events: [产检, 家长会]}
- name: apart-when-zh
  lang: zh
  turns:
    - {events: [{title: 述职答辩, when: "2027-03-17T14:30"}], say: "我那个述职答辩是哪天来着", says: ["17", "14:30"]}
  end: {events: [述职]}
- name: apart-add-zh
  lang: zh
  turns:
    - {say: "周六上午十点半理发 日历上记一下"}
    - {tap: 添加}
  end: {events: ["^2027-03-13 10:30 ; .*理发"]}
- name: apart-corrected-zh
  lang: zh
  turns:
    - {say: "帮我book一下周四下午1点到3点 code review"}
    - {say: "说错了 周五"}
    - {tap: 添加}
  end: {events: ["^2027-03-12 13:00 ; 15:00 ; .*code review"]}
- name: apart-move-zh
  lang: zh
  turns:
    - {events: [{title: 供应商会议, when: "2027-03-10T09:00"}], say: "供应商那个会对方来不了 挪到周四下午四点"}
    - {tap: 改时间}
  end: {events: ["^2027-03-11 16:00 ; 17:00 ; 供应商会议"]}
- name: apart-cancel-zh
  lang: zh
  turns:
    - {events: [{title: 同学聚餐, when: "2027-03-11T19:00"}, {title: 羽毛球, when: "2027-03-12T18:00"}], say: "同学聚餐黄了 日程删了吧"}
    - {tap: 去掉}
  end: {events: [羽毛球]}
