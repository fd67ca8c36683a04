- name: apart-keep-en
  lang: en
  turns:
    - {say: "for future reference my bike lock brand is Abus and the spare key is in the blue jar"}
    - {say: /new}
    - {wait: 24h, say: "where did i put the spare bike key", says: [blue jar]}
  end: {facts: [blue jar]}
- name: apart-diet-en
  lang: en
  turns:
    - {say: "just so u know ive gone vegetarian"}
  end: {facts: [vegetarian]}
- name: apart-forget-en
  lang: en
  turns:
    - {say: "/remember I work at Brightwell"}
    - {wait: 1m, say: "/remember my shoe size is 42"}
    - {wait: 1h, say: "pls delete what you know about where i work"}
  end: {facts: [shoe size]}
- name: apart-moved-en
  lang: en
  turns:
    - {say: "we moved house! home is Bristol now"}
    - {rain: {Bristol: 70}, say: "rain tomorrow??", says: [Bristol, "70%"]}
- name: apart-keep-zh
  lang: zh
  turns:
    - {say: "帮我记着 车位是B2层137号"}
    - {say: /new}
    - {wait: 24h, say: "我车位多少号来着", says: ["137"]}
  end: {facts: ["137"]}
- name: apart-show-zh
  lang: zh
  turns:
    - {say: "/remember 我喝咖啡不加糖"}
    - {wait: 1h, say: "说说你对我有哪些了解", says: [不加糖]}
  end: {facts: [不加糖]}
- name: apart-forget-zh
  lang: zh
  turns:
    - {say: "/remember 我在宏达公司上班"}
    - {wait: 1m, say: "/remember 我穿42码的鞋"}
    - {wait: 1h, say: "我在哪上班那条别记了"}
  end: {facts: ["42"]}
- name: apart-history-zh
  lang: zh
  turns:
    - {say: "/todo 找鑫源汽修换轮胎"}
    - {say: /new}
    - {wait: 72h, say: "前几天我是不是跟你聊过轮胎的事 翻翻记录", says: [鑫源]}
