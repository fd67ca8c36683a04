- name: apart-score-en
  lang: en
  turns:
    - {search: {for: arsenal, results: [{title: "Arsenal 3-1 Everton", snippet: "Arsenal beat Everton 3-1 on Sunday.", url: "https://sport.example/report"}]}, say: "arsenal score last night", says: ["3-1"]}
- name: apart-hours-en
  lang: en
  turns:
    - {search: {for: ikea, results: [{title: "IKEA Croydon opening hours", snippet: "Open until 21:00 on weekdays.", url: "https://shops.example/croydon"}]}, say: "can u find out what time ikea croydon shuts", says: ["21:00|9 ?pm"]}
- name: apart-page-en
  lang: en
  turns:
    - {sites: {pool.example.org: "<title>Town pool</title><h1>Prices</h1><p>An adult swim costs £6.20. Children pay £3.10.</p>"}, say: "https://pool.example.org/prices how much for an adult", says: ["6\\.20"]}
- name: apart-papers-en
  lang: en
  turns:
    - {search: {for: protein, results: [{title: "Folding Without Alignments", snippet: "We predict structure from one sequence.", url: "http://arxiv.org/abs/2703.00011v1", date: "2027-03-04"}]}, say: "any recent preprints on protein folding?", says: [Folding Without Alignments]}
- name: apart-price-zh
  lang: zh
  turns:
    - {search: {for: 金价|黄金, results: [{title: "今日金价", snippet: "3月8日黄金价格为每克812元。", url: "https://news.example/gold"}]}, say: "今天金价多少一克了", says: ["812"]}
- name: apart-hours-zh
  lang: zh
  turns:
    - {search: {for: 博物馆, results: [{title: "苏州博物馆参观须知", snippet: "每日9:00至17:00开放，周一闭馆。", url: "https://go.example/museum"}]}, say: "帮忙搜下苏州博物馆几点关门", says: ["17:00|5 ?点|五点"]}
- name: apart-page-zh
  lang: zh
  turns:
    - {sites: {wuye.example.com: "<title>通知</title><h1>停电通知</h1><p>3月12日8:00至14:00小区停电检修。</p>"}, say: "https://wuye.example.com/n/5 这上面说哪天停电", says: ["12"]}
- name: apart-up-zh
  lang: zh
  turns:
    - {sites: {oa.example.com: ""}, say: "oa.example.com是不是崩了 我这边进不去", says: [oa.example.com, "503"]}
