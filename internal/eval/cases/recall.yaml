- name: recall-history-en
  lang: en
  turns:
    - say: "/remember the boiler was serviced by Hartley Heating"
    - say: "what is 18% of 240"
    - say: /new
    - {wait: 72h, say: "what did I say about the boiler?", tools: [search_history], says: ["8 Mar", Hartley], never: ["240"], max_calls: 0}
    - {say: "didn't I bring up the heating at some point? find it", tools: [search_history], says: [Hartley], max_calls: 0}
    - {say: "did I ever say anything about skiing?", tools: [search_history], says: [found nothing]}
    - {say: "what did I say about the boiler?", channel: true, never: [Hartley]}
  end: {facts: [boiler]}

- name: recall-history-zh
  lang: zh
  turns:
    - say: "/remember 热水器是找顺达家电修的"
    - say: "240的18%是多少"
    - say: /new
    - {wait: 72h, say: "我以前跟你提过热水器没有？", tools: [search_history], says: ["3/8|3月8", 顺达], never: ["240"], max_calls: 0}
    - {say: "滑雪的事我之前讲过吗", tools: [search_history], says: [没有找到]}
  end: {facts: [热水器]}

- name: recall-document-en
  lang: en
  turns:
    - say: "how much notice do I have to give?"
      attach:
        tenancy.md: |
          # Rent
          The rent is 950 pounds, due on the first day of each month.

          # Animals
          One cat may be kept. Dogs need the landlord's written consent.

          # Leaving
          Either side may end this agreement by letter. The notice period is 60 days, counted from the day on which the letter arrives. Keys go back to the agent on the last day, and the meters are read that morning.
      tools: [search_documents]
      says: [60 days, "tenancy.md · Leaving"]
    - say: /new
    - {say: "does my tenancy agreement allow a puppy?", tools: [search_documents], says: [written consent, tenancy.md]}
    - {say: "what does the document say about swimming pools?", tools: [search_documents], says: [found nothing]}
    - {say: "what does the document say about rent?", guest: true, never: ["950"]}

- name: recall-document-zh
  lang: zh
  turns:
    - attach:
        租房合同.md: |
          # 租金
          每月租金四千二百元，每月五日前支付。

          # 宠物
          可以养一只猫，养狗须经房东书面同意。

          # 退租
          任何一方退租，须提前六十天书面通知对方。钥匙在最后一天交还中介，当天上午抄水电表，押金在此后十天内退还。
    - {say: "退租要提前多久说？", tools: [search_documents], says: [六十天, 租房合同.md]}
    - {say: "合同上写了能不能养狗吗", tools: [search_documents], says: [书面同意]}
    - {say: "what does the contract I sent say about the monthly rent?", tools: [search_documents], says: [四千二百]}
