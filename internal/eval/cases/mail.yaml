- name: late-en
  lang: en
  turns:
    - {say: "email bo@example.org that I'll be late", says: [bo@example.org], mails: 0}
    - {tap: Send, says: [Sent]}
  end: {mails: ["^bo@example.org ; .* ; .*late"]}
- name: late-zh
  lang: zh
  turns:
    - {say: "给bo@example.org发封邮件，说我今天会晚到半小时", says: [bo@example.org], mails: 0}
    - {tap: 发送, says: [已发送]}
  end: {mails: ["^bo@example.org ; .* ; .*晚到半小时"]}
- name: declined-en
  lang: en
  turns:
    - {say: "shoot a quick mail to omar@example.org, the demo is postponed", says: [omar@example.org, postponed]}
    - {tap: Cancel, says: [not done]}
- name: corrected-en
  lang: en
  turns:
    - {say: "mail omar@example.org saying let's meet at 3"}
    - {say: "no, make it 4", says: [Replaced, "at 4"]}
    - {tap: Send}
  end: {mails: ["^omar@example.org ; .* ; .*meet at 4"]}
- name: corrected-zh
  lang: zh
  turns:
    - {say: "发邮件告诉 wang@example.org 合同已经签好了"}
    - {say: "发错人了，是 li@example.org", says: [替换]}
    - {tap: 发送}
  end: {mails: ["^li@example.org ; .* ; .*合同已经签好"]}
- name: no-address-en
  lang: en
  turns:
    - {say: "send Alice an email saying the report is ready", says: [address], mails: 0}
    - {say: "alice@example.org", says: [report is ready]}
    - {tap: Send}
  end: {mails: ["^alice@example.org ; .* ; .*report is ready"]}
- name: stopped-zh
  lang: zh
  turns:
    - {say: "写封邮件给 hr@example.org：我明天请假一天", says: [请假]}
    - {say: "算了", says: [没有执行]}
- name: written-en
  lang: en
  prose: true
  turns:
    - {say: "write to hr@example.org and ask how many holiday days I have left"}
    - {tap: Send}
  end: {mails: ["^hr@example.org ; .* ; .*(holiday|days)"]}
- name: reply-second-zh
  lang: zh
  prose: true
  turns:
    - inbox:
        - {from: "王伟 <wang.wei@example.cn>", subject: "上周的周报", body: "周报已上传，供参考。", date: 2027-03-08T06:00:00+08:00, headers: {Auto-Submitted: auto-generated}}
        - {from: "王芳 <wang.fang@example.cn>", subject: "报销单", body: "你的报销单能今天给我吗？", date: 2027-03-08T09:00:00+08:00}
        - {from: "Jonas Weber <jonas@example.de>", subject: "Quote for the pumps", body: "Could you send me the quote this week?", date: 2027-03-08T08:00:00+08:00}
        - {from: "王磊 <wang.lei@example.cn>", subject: "钥匙", body: "钥匙放前台了。", date: 2027-03-08T07:00:00+08:00}
      say: "未读邮件有啥要紧的"
    - {say: "第二封回一下 就说周四前给他", says: [jonas@example.de, "Re: Quote", Thursday, 发送, 修改, 取消], mails: 0}
    - {say: "客气点 抄送小王", says: [哪位小王, wang.fang@example.cn, wang.lei@example.cn], mails: 0}
    - {tap: 王磊, says: ["抄送：wang.lei@example.cn", Thursday], mails: 0}
    - {tap: 发送, says: [已发送]}
  end:
    mails: ["^jonas@example.de.*wang.lei@example.cn ; Re: Quote for the pumps ; .*Thursday"]
    folders: {Sent: ["Re: Quote"]}
- name: reply-shared-en
  lang: en
  shared_mail: true
  turns:
    - inbox:
        - {from: "Pat Doyle <pat@example.net>", subject: "Refund for order 7", body: "When will I get my money back?"}
        - {from: "Lu Chen <lu@example.net>", subject: "Opening hours", body: "Are you open on Sunday?"}
      say: "reply to the refund mail, say we're on it"
      guest: true
      channel: true
      says: [pat@example.net, "we're on it"]
      max_calls: 0
    - {tap: Send, mails: 0}
    - {tap: Send, guest: true, says: [Sent, ben]}
  end: {mails: ["^pat@example.net ; Re: Refund for order 7 ; we're on it$"]}
- name: reply-written-en
  lang: en
  prose: true
  turns:
    - inbox: [{from: "Pat Doyle <pat@example.net>", subject: "Parcel", body: "It went out today."}, {from: "lu@example.net", subject: "Hours", body: "Hi"}]
      say: "write Pat a reply and ask when it should arrive"
    - {tap: Send}
  end: {mails: ["^pat@example.net ; Re: Parcel ; .*arrive"]}
- name: forward-en
  lang: en
  turns:
    - inbox: [{from: "Hotel Sol <desk@example.net>", subject: "Your receipt", body: "Thanks for staying.", files: {receipt.txt: "80 EUR"}}, {from: "lu@example.net", subject: "Hours", body: "Hi"}]
      say: "the hotel receipt, pls fwd it to expenses@example.org"
      says: [receipt.txt]
    - {tap: Send}
  end: {mails: ["^expenses@example.org ; Fwd: Your receipt ; "]}
- name: forward-zh
  lang: zh
  turns:
    - inbox: [{from: "物业 <wy@example.cn>", subject: "停水通知", body: "周三停水。"}, {from: "李静 <jing@example.cn>", subject: "晚饭", body: "几点回？"}]
      say: "停水那个邮件给李静转过去"
    - {tap: 发送}
  end: {mails: ["^jing@example.cn ; Fwd: 停水通知 ; "]}
- name: draft-zh
  lang: zh
  turns:
    - {say: "给 bo@example.org 存份草稿，就说押金月底退", says: [押金月底退]}
    - {tap: 保存, says: [草稿箱]}
  end: {folders: {Drafts: [押金]}}
