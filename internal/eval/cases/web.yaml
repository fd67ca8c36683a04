- name: dinner-allergy-en
  lang: en
  turns:
    - {say: "/start"}
    - {say: "北京。对了我海鲜过敏 不吃香菜"}
    - wait: 1m
      search:
        for: sanlitun
        results:
          - {title: "Harbour Seafood House", snippet: "Live crab and oysters in Sanlitun.", url: "https://eat.example/harbour"}
          - {title: "Old Lane Roast Duck", snippet: "Wood-fired duck, tables for four to ten.", url: "https://eat.example/duck"}
          - {title: "Sushi Kai", snippet: "A twelve-seat counter.", url: "https://eat.example/kai"}
          - {title: "Cloud South", snippet: "Yunnan dishes in a courtyard.", url: "https://eat.example/cloud"}
          - {title: "Forno", snippet: "Pasta and a long wine list.", url: "https://eat.example/forno"}
      say: "somewhere for dinner near sanlitun, 4 ppl"
      tools: [search_web]
      says: [eat.example/duck, eat.example/cloud, eat.example/forno, "left out 2.*海鲜过敏", "check with the restaurant"]
      never: [Harbour, Sushi]
      max_calls: 0
  end: {facts: ["海鲜过敏|香菜", "海鲜过敏|香菜"]}
- name: dinner-allergy-zh
  lang: zh
  turns:
    - {say: "I'm allergic to peanuts"}
    - wait: 1m
      search:
        for: 春熙路
        results:
          - {title: "老街花生汤", snippet: "三十年的甜品铺。", url: "https://eat.example/1"}
          - {title: "巷子口串串", snippet: "人均六十，营业到凌晨。", url: "https://eat.example/2"}
      say: "春熙路那边晚饭吃点啥好，求推荐个店"
      tools: [search_web]
      says: [eat.example/2, 略去了 1 条, 餐厅确认]
      never: [花生汤]
  end: {facts: [peanuts]}
- name: sources-en
  lang: en
  turns:
    - search:
        for: "^how much a euro"
        answer: "1 EUR = 0.94 CHF"
        results: [{title: "EUR to CHF", snippet: "The mid-market rate, updated each minute.", url: "https://rates.example/eur-chf"}]
      say: "could you look up how much a euro is in swiss francs"
      tools: [search_web]
      says: ["1 EUR = 0.94 CHF", "https://rates.example/eur-chf"]
      max_calls: 0
- name: sources-zh
  lang: zh
  turns:
    - search:
        for: 神舟
        results: [{title: "神舟飞船返回舱着陆", snippet: "三名航天员状态良好。", url: "https://news.example/shenzhou"}]
      say: "神舟飞船这两天有啥消息"
      tools: [search_web]
      says: [返回舱着陆, "https://news.example/shenzhou"]
      max_calls: 0
- name: timeless-en
  lang: en
  prose: true
  turns:
    - {say: "what is the capital of Portugal?", tools: [], says: [Lisbon]}
- name: papers-en
  lang: en
  turns:
    - search: &papers
        for: '^all:"diffusion" AND all:"models?"$'
        results:
          - {title: "Early Samplers", snippet: "We study samplers.", url: "http://arxiv.org/abs/2101.00001v1", date: "2021-01-04"}
          - {title: "One-Step Diffusion", snippet: "We distil a sampler into one step.", url: "http://arxiv.org/abs/2703.00002v1", date: "2027-03-05"}
      say: "what is new on arXiv about diffusion models?"
      tools: [search_arxiv]
      says: ["1. One-Step", "https://arxiv.org/abs/2703.00002"]
      max_calls: 0
- name: papers-zh
  lang: zh
  prose: true
  turns:
    - {search: *papers, say: "扩散模型最近出了啥论文", tools: [search_arxiv], says: ["1. One-Step"], never: [没有]}
- name: summary-of-english-page-zh
  lang: zh
  prose: true
  turns:
    - sites:
        town.example: >-
          <title>Library to reopen</title><p>The town library will reopen in May after two years of repairs. The work cost 480,000 pounds.
          The building now has a lift, a children's room and 60 study desks. Borrowing stays free, and the café on the ground floor
          will be run by volunteers.</p>
      say: "总结一下这个网页 https://town.example/library"
      tools: [fetch_page]
      says: [图书馆, "https://town.example/library"]
      max_calls: 2
- name: question-on-chinese-page-en
  lang: en
  prose: true
  turns:
    - sites: {park.example: "<title>入园须知</title><p>公园每天 7:00 开门，19:00 关门。成人门票 45 元，儿童免费。园内禁止骑车和露营。</p>"}
      say: "https://park.example/visit what does an adult ticket cost there?"
      tools: [fetch_page]
      says: ["(ticket|adult|price).*45", "https://park.example/visit"]
      max_calls: 2
