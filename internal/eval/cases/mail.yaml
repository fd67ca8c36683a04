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
