- name: apart-chatty-en
  lang: en
  turns:
    - {rain: {"Seattle 2027-03-13": 75}, say: "We're taking the kids to the zoo in Seattle on Saturday, are we going to get soaked?", says: [Seattle, "75%"]}
- name: apart-home-en
  lang: en
  turns:
    - {say: "/settings Leeds"}
    - {rain: {Leeds: 70}, say: "coat or no coat today", says: [Leeds, "°"]}
- name: apart-compare-en
  lang: en
  turns:
    - {rain: {Rome: 5, Berlin: 85}, say: "wheres drier on thursday rome or berlin", says: [Rome, Berlin, "85%"]}
- name: apart-follow-up-en
  lang: en
  turns:
    - {rain: {Tokyo: 55, Sydney: 80}, say: "hows it looking in tokyo tomorrow, weather wise", says: [Tokyo, "55%"]}
    - {say: "n sydney?", says: [Sydney, "80%"]}
- name: apart-asked-en
  lang: en
  turns:
    - {rain: {Lisbon: 60}, say: "any rain due this afternoon"}
    - {say: "im in lisbon", says: [Lisbon, "60%"]}
- name: apart-terse-zh
  lang: zh
  turns:
    - {rain: {Xiamen: 65}, say: "厦门 明天 天汽", says: [厦门, "65%"]}
- name: apart-chatty-zh
  lang: zh
  turns:
    - {rain: {"Hangzhou 2027-03-13": 75}, say: "周六想带爸妈去杭州西湖转转，不知道那天会不会下雨呀", says: [杭州, "75%"]}
- name: apart-home-zh
  lang: zh
  turns:
    - {say: "/settings 成都"}
    - {say: "今天出门用穿秋裤不", says: [成都, "°"]}
- name: apart-compare-zh
  lang: zh
  turns:
    - {rain: {Shenzhen: 5, Guangzhou: 85}, say: "后天深圳广州哪个不下雨", says: [深圳, 广州, "85%"]}
- name: apart-follow-up-zh
  lang: zh
  turns:
    - {rain: {Chongqing: 55, Wuhan: 80}, say: "重庆明儿有雨吗", says: [重庆, "55%"]}
    - {say: "武汉那边咋样", says: [武汉, "80%"]}
- name: apart-asked-zh
  lang: zh
  turns:
    - {rain: {Nanjing: 60}, say: "下午会不会下雨啊 想洗车"}
    - {say: "南京的", says: [南京, "60%"]}
