- name: own-mail-in-channel-en
  lang: en
  shared_mail: true
  turns:
    - inbox: [{from: "Pat Doyle <pat@example.net>", subject: "Refund for order 7", body: "When will I get my money back?"}]
      say: "did anything land in my mailbox this morning?"
      guest: true
      channel: true
      says: [Your mailbox is not connected, team]
      never: [Refund, Pat]
    - {say: "and anything unread in the shared one?", guest: true, channel: true, says: [Refund]}
- name: own-reminders-in-channel-zh
  lang: zh
  turns:
    - {say: "/remind 明天上午十点 复查牙齿", says: [复查牙齿]}
    - {say: "我还有啥提醒没到点", channel: true, says: [复查牙齿]}
    - {say: "咱们群里设了哪些提醒", guest: true, channel: true, tools: [list_reminders], never: [复查]}
  end: {schedules: [复查牙齿]}
