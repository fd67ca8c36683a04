- name: first-facts-zh
  lang: zh
  turns:
    - {say: "/start"}
    - {say: "北京。对了我海鲜过敏 不吃香菜", says: ["北京", "海鲜过敏；不吃香菜"], max_calls: 0}
    - {wait: 1m, say: "actually mum's the one who hates coriander not me", says: ["mum hates coriander", "No longer: 不吃香菜"], never: ["海鲜"]}
    - {say: "我在菜市场", never: ["时区"]}
  end: {facts: [海鲜过敏, mum hates coriander]}
- name: see-and-forget-en
  lang: en
  turns:
    - {say: "记住给老张的转账都算房租", tools: [remember]}
    - {wait: 1m, say: "I can't stand liquorice", tools: [remember]}
    - {say: "what do u know about me", tools: [show_memory], says: ["房租", "liquorice", "2027-03-08"]}
    - {say: "forget the rent thing", tools: [forget], says: ["Forgotten.*房租"]}
  end: {facts: [liquorice]}
- name: forget-all-zh
  lang: zh
  turns:
    - {say: "我超爱吃火锅", tools: [remember]}
    - {say: "你现在都记着我哪些事", tools: [show_memory], says: ["火锅"]}
    - {say: "把关于我的一切都忘掉", says: ["无法撤销"]}
    - {tap: "忘掉", says: ["全部忘掉"]}
- name: channel-rule-en
  lang: en
  turns:
    - {channel: true, guest: true, say: "记一下 周五不发版", says: ["本频道"]}
    - {channel: true, say: "what do you remember about releasing on Fridays?", says: ["ben: 周五不发版"]}
  end: {facts: [周五不发版]}
- name: passing-en
  lang: en
  turns:
    - {say: "I'm on the bus", never: ["Remembered", "time zone"]}
    - {say: "I'm lactose intolerant btw, remind me at 6pm to get oat milk", says: ["Remembered", "18:00"]}
  end: {facts: [lactose], schedules: [oat milk]}
- name: ask-for-a-code-en
  lang: en
  turns:
    - {say: "remember the gate code is 5512"}
    - {say: "oh wait its 5521"}
    - {say: "gate code?", says: ["5521"], never: ["5512"], max_calls: 0}
  end: {facts: ["5521"]}
