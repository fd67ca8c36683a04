- name: told-en
  lang: en
  turns:
    - {say: "oh and Marta's e-mail is marta.k@example.org", says: [Saved Marta], tools: [save_contact]}
    - {say: "email marta that the tiles came", says: [marta.k@example.org]}
    - {tap: Send}
  end: {mails: ["^marta.k@example.org ; .* ; .*tiles came"]}
- name: told-zh
  lang: zh
  turns:
    - {say: "小王的邮箱是 xw@example.org", says: [已保存 小王]}
    - {say: "小王邮箱是啥来着", says: [xw@example.org], tools: [find_contact]}
- name: from-mail-en
  lang: en
  turns:
    - inbox: [{from: "Priya Rao <p.rao@example.net>", subject: "Lunch", body: "Noon?"}]
      say: "got an email address for priya anywhere?"
      says: [p.rao@example.net]
    - {say: "what's Dmitri's email", says: [no address], never: ["@"]}
- name: asked-once-zh
  lang: zh
  turns:
    - {say: "给老钱发邮件说货到了", says: [老钱, 邮箱], never: ["@"]}
    - {say: "qian@example.org", says: [货到了]}
    - {tap: 发送}
    - {say: "再给老钱发封邮件说发票也到了", says: [qian@example.org]}
  end: {mails: ["^qian@example.org ; .* ; 货到了"]}
