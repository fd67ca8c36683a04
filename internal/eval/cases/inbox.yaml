- name: inbox-digest-zh
  lang: zh
  now: "2027-03-09 08:30"
  turns:
    - inbox:
        - {from: "构建 <noreply@ci.example.com>", subject: "构建通过", body: "无需处理。", times: 20}
        - {from: "赵敏 <zhao@example.cn>", subject: "季度预算", body: "麻烦周四前把预算表发我。"}
        - {from: "Omar <omar@example.org>", subject: "Contract draft", body: "Does clause 4 work for you?"}
        - from: "Jan <jan@example.de>"
          subject: "Design review"
          calendar: |
            BEGIN:VCALENDAR
            VERSION:2.0
            PRODID:eval
            METHOD:REQUEST
            BEGIN:VEVENT
            UID:review-1
            DTSTAMP:20270301T000000Z
            DTSTART;TZID=Europe/Berlin:20270311T090000
            DTEND;TZID=Europe/Berlin:20270311T100000
            SUMMARY:Design review
            END:VEVENT
            END:VCALENDAR
      say: "在日历上加个日程：周四下午4点看牙"
      tools: [create_event]
    - {tap: 添加}
    - say: "未读邮件有啥要紧的 会议邀请单独列"
      tools: [list_emails]
      max_calls: 0
      says: ["未读 23 封：2 封要回，1 个邀请，20 封通知。", "3\\. Jan", "周四.*16:00.*北京时间", "看牙.*冲突"]
      never: ["4\\. "]
    - {say: "第二封具体咋说的", tools: [read_email], says: [预算表]}
    - {tap: 加入待办, says: [预算表]}
  end: {unread: 23, events: [看牙]}
- name: inbox-digest-en
  lang: en
  turns:
    - inbox:
        - {from: "Shop <hello@shop.example>", subject: "40% off everything", headers: {List-Unsubscribe: "<mailto:u@shop.example>"}, times: 4}
        - {from: "Kim <kim@example.org>", subject: "Roadmap chat", body: "Shall we meet on Wednesday at 3pm in Room 2?"}
        - {from: "Lee <lee@example.org>", subject: "Keys", body: "I left the spare keys at reception."}
      say: "what's piled up in my email overnight?"
      tools: [list_emails]
      says: ["6 unread", "Wed 10 Mar 15:00.*Room 2", "4 promotions"]
    - {tap: "Add", says: ["Roadmap chat", "15:00"]}
    - {tap: Add}
    - {say: "throw out all those promo emails", says: ["Move 4 mails to Trash"]}
    - {tap: Confirm, says: ["Moved 4"]}
  end: {unread: 2, events: [Roadmap chat], folders: {Trash: [off, off, off, off]}}
- name: inbox-search-en
  lang: en
  turns:
    - inbox:
        - {from: "Nadia Haddad <nadia@example.org>", subject: "Flat viewing", body: "The door code is 4471."}
        - {from: "Billing <billing@example.com>", subject: "Your March invoice", body: "Total: 18 EUR.", files: {invoice.pdf: "%PDF"}}
      say: "has nadia sent me any email?"
      tools: [list_emails]
      says: [Flat viewing]
      never: [invoice]
    - {say: "let me read the invoice mail", tools: [read_email], says: ["18 EUR", "invoice.pdf"]}
    - {say: "ok archive this email", says: ["Archive 1 mail.*invoice"]}
    - {tap: Confirm}
  end: {unread: 1, folders: {Archive: [invoice]}}
- name: inbox-search-zh
  lang: zh
  turns:
    - inbox:
        - {from: "孙老师 <sun@example.cn>", subject: "论文修改意见", body: "第三章需要重写。"}
        - {from: "物业 <wuye@example.cn>", subject: "停水通知", body: "周三停水，请知悉。"}
      say: "孙老师给我发过邮件没"
      tools: [list_emails]
      says: [论文修改意见]
      never: [停水]
    - {say: "停水那封邮件打开我瞧瞧", tools: [read_email], says: [周三停水]}
    - {say: "这封给我标成已读", says: ["1 封邮件标为已读.*停水"]}
    - {tap: 确认}
  end: {unread: 1}
- name: inbox-watch-en
  lang: en
  turns:
    - {say: "Check my mail every 30 minutes and tell me what matters", tools: [set_watch], says: ["30 min"]}
    - {inbox: [{from: "noreply@example.com", subject: "Weekly stats"}], wait: 1h, silent: true}
    - {inbox: [{from: "Kim <kim@example.org>", subject: "Sign-off", body: "Can you approve this?"}], wait: 30m, says: [Sign-off]}
    - {wait: 2h, silent: true}
  end: {unread: 2, schedules: ["^watch"]}
- name: inbox-watch-zh
  lang: zh
  turns:
    - {say: "要是收到孙老师的邮件就通知我", tools: [set_watch]}
    - {inbox: [{from: "物业 <wuye@example.cn>", subject: "停水通知"}], wait: 1h, silent: true}
    - {inbox: [{from: "孙老师 <sun@example.cn>", subject: "答辩安排"}], wait: 30m, says: [答辩安排]}
    - {wait: 2h, silent: true}
  end: {unread: 2, schedules: ["^watch"]}
