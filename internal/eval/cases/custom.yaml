- name: own-ticket-from-thread
  lang: en
  tracker: true
  turns:
    - say: "open a ticket for this"
      guest: true
      channel: true
      quoting: "Checkout returns a 502 whenever a coupon code is applied. Three customers hit it since this morning."
      tools: [tracker_create_ticket]
      says: ["Project: OPS", "Title: ", "Text: Checkout returns a 502"]
      never: ['[{}]', "https://"]
    - tap: Confirm
      guest: true
      channel: true
      says: ["https://tracker.example.com/OPS-1"]
      never: ['[{}]']
  end:
    tickets: ["^OPS ; [^;]*(checkout|502|coupon)[^;]* ; Checkout returns.*morning. ; $"]

- name: own-ticket-with-details
  lang: en
  tracker: true
  turns:
    - say: "file a WEB ticket with priority 2 about the broken footer links"
      tools: [tracker_create_ticket]
    - tap: Confirm
    - say: "which tickets are open in WEB?"
      tools: [tracker_find_tickets]
      says: [footer]
      never: ['[{}]']
  end:
    tickets: ["^WEB ; [^;]*footer.* ; 2$"]

- name: own-ticket-zh
  lang: zh
  tracker: true
  turns:
    - say: "给这个问题建个 ticket"
      quoting: "导出报表的时候页面一直转圈，十分钟都没反应。"
      tools: [tracker_create_ticket]
      says: ["导出报表的时候"]
    - tap: 确认
      says: ["https://tracker.example.com/OPS-1"]
  end:
    tickets: ["^OPS ; .+ ; 导出报表"]
