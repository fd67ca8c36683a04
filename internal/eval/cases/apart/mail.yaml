- name: apart-new-en
  lang: en
  turns:
    - {inbox: &post-en [{from: "Deals <news@deals.example>", subject: "Spring sale", headers: {List-Unsubscribe: "<mailto:u@deals.example>"}, times: 3}, {from: "Hannah Cole <hannah@example.org>", subject: "Roof quote", body: "The repair comes to 340 pounds. Shall I go ahead?"}, {from: "Tomasz <tomasz@example.net>", subject: "Five-a-side", body: "Can you play this weekend?"}], say: "any new emails worth looking at", says: [Hannah, Tomasz]}
  end: {unread: 5}
- name: apart-read-en
  lang: en
  turns:
    - {inbox: *post-en, say: "what does hannahs email say", says: ["340"]}
- name: apart-reply-en
  lang: en
  turns:
    - {inbox: *post-en, say: "write back to tomasz and say saturday works for me", mails: 0}
    - {tap: Send}
  end: {mails: ["^tomasz@example.net ; Re: .* ; .*saturday works"]}
- name: apart-forward-en
  lang: en
  turns:
    - {inbox: *post-en, say: "fwd the roof quote to dad@example.org", mails: 0}
    - {tap: Send}
  end: {mails: ["^dad@example.org ; .*Roof quote.* ; .*340"]}
- name: apart-archive-en
  lang: en
  turns:
    - {inbox: *post-en, say: "archive the one from tomasz"}
    - {tap: Confirm}
  end: {folders: {Archive: [Five-a-side]}}
- name: apart-send-en
  lang: en
  turns:
    - {say: "Could you let office@example.org know by email that Mia is off sick today", mails: 0}
    - {tap: Send}
  end: {mails: ["^office@example.org ; .* ; .*Mia.*sick"]}
- name: apart-contact-en
  lang: en
  turns:
    - {say: "save this, gareth is gareth.p@example.net"}
    - {say: "whats gareths addy again", says: [gareth.p@example.net]}
    - {say: "mail gareth: ladder is in the shed", mails: 0}
    - {tap: Send}
  end: {mails: ["^gareth.p@example.net ; .* ; .*ladder is in the shed"]}
- name: apart-draft-en
  lang: en
  turns:
    - {say: "draft an email to hr@example.org saying i'd like the 26th off but dont send it yet"}
    - {tap: Save}
  end: {folders: {Drafts: [".*"]}}
- name: apart-new-zh
  lang: zh
  turns:
    - {inbox: &post-zh [{from: "商城 <news@deals.example>", subject: "春季大促", headers: {List-Unsubscribe: "<mailto:u@deals.example>"}, times: 3}, {from: "周敏 <zhoumin@example.cn>", subject: "装修报价", body: "厨房改造一共3400元，可以开工吗？"}, {from: "刘洋 <liuyang@example.cn>", subject: "周末打球", body: "这周末你能来吗？"}], say: "邮箱里有新东西没", says: [周敏, 刘洋]}
  end: {unread: 5}
- name: apart-read-zh
  lang: zh
  turns:
    - {inbox: *post-zh, say: "周敏那封邮件讲的啥", says: ["3400"]}
- name: apart-reply-zh
  lang: zh
  turns:
    - {inbox: *post-zh, say: "回一下刘洋的邮件 就说周六我可以", mails: 0}
    - {tap: 发送}
  end: {mails: ["^liuyang@example.cn ; .* ; .*周六.*可以"]}
- name: apart-forward-zh
  lang: zh
  turns:
    - {inbox: *post-zh, say: "装修报价那封转给 laoba@example.org", mails: 0}
    - {tap: 发送}
  end: {mails: ["^laoba@example.org ; .*装修报价.* ; .*3400"]}
- name: apart-archive-zh
  lang: zh
  turns:
    - {inbox: *post-zh, say: "刘洋的邮件看过了 归档吧"}
    - {tap: 确认}
  end: {folders: {Archive: [周末打球]}}
- name: apart-send-zh
  lang: zh
  turns:
    - {say: "麻烦发个email给 banzhuren@example.cn 朵朵今天发烧请假一天", mails: 0}
    - {tap: 发送}
  end: {mails: ["^banzhuren@example.cn ; .* ; .*朵朵.*发烧"]}
- name: apart-contact-zh
  lang: zh
  turns:
    - {say: "存一下 何姐邮箱 hejie@example.cn"}
    - {say: "给何姐去封邮件，样品明天寄出", mails: 0}
    - {tap: 发送}
  end: {mails: ["^hejie@example.cn ; .* ; .*样品明天寄出"]}
- name: apart-declined-zh
  lang: zh
  turns:
    - {say: "写邮件给 fangdong@example.cn 说下个月不续租了", says: [fangdong@example.cn, 不续租], mails: 0}
    - {say: "等等 先别发了我再想想", never: [已发送], mails: 0}
