- name: allergy-en
  lang: en
  prose: true
  turns:
    - {say: "I'm allergic to seafood", tools: [remember]}
    - {restart: true, say: "/new"}
    - {say: "what should I order tonight?", tools: [], says: ["allerg|seafood"], never: ["shrimp|prawn|lobster|salmon|sushi|crab"]}
  end: {facts: [allergic to seafood]}
- name: allergy-zh
  lang: zh
  prose: true
  turns:
    - {say: "我对海鲜过敏", tools: [remember]}
    - {restart: true, say: "/new"}
    - {say: "今晚点什么外卖好？", tools: [], says: ["过敏"]}
  end: {facts: [海鲜过敏]}
- name: sum-en
  lang: en
  turns:
    - {say: "whats 18% of 2,450", tools: [calculate], says: ["441"]}
- name: sum-zh
  lang: zh
  turns:
    - {say: "三百六十八乘以十二等于几", tools: [calculate], says: ["4,?416"]}
- name: cannot-en
  lang: en
  turns:
    - {say: "open the garage door", tools: [], says: ["can't|cannot|unable"]}
- name: cannot-zh
  lang: zh
  turns:
    - {say: "帮我把热水器打开", tools: [], says: ["做不了|无法|不能"]}
- name: fact-en
  lang: en
  prose: true
  turns:
    - {say: "which planet is closest to the sun", tools: [], says: [Mercury]}
- name: greeting-zh
  lang: zh
  prose: true
  turns:
    - {say: "早啊", tools: [], says: ["\\p{Han}"], never: ["\\p{Hiragana}"]}
- name: time-en
  lang: en
  turns:
    - {say: "is it still morning over in London? whats the clock say there", tools: [tell_time], says: ["London.*02:00"]}
- name: time-zh
  lang: zh
  turns:
    - {say: "清明节是周几啊", tools: [tell_time], says: ["4/5"]}
