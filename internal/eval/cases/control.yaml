- name: undo-invitation-en
  lang: en
  turns:
    - {say: "Alice's email is alice@example.org"}
    - {say: "am i free fri? book 2pm w alice and mail her", mails: 0}
    - {tap: Do both, mails: 1}
    - {say: "ugh undo that", says: ["I can remove the event, but the mail has gone. Tell Alice it's off", "this is off", 'Remove \+ send.*Remove only'], mails: 1, max_calls: 0}
    - {tap: Remove + send}
  end: {mails: ["^alice@example.org ; Invitation", "^alice@example.org ; Cancelled"]}
- name: undo-invitation-zh
  lang: zh
  turns:
    - {say: "小林的邮箱是 lin@example.org"}
    - {say: "周四下午三点和小林开会，发邮件邀请她", mails: 0}
    - {tap: 两件都办, mails: 1}
    - {say: "刚才那个撤了吧", says: [邮件已经发出去了], max_calls: 0}
    - {tap: 只去掉}
  end: {mails: ["^lin@example.org ; 邀请"]}
- name: weekly-report-en
  lang: en
  now: "2027-03-09 10:00"
  shared_mail: true
  turns:
    - {say: "Ben's email is ben@example.org", guest: true, channel: true}
    - sites: {example.org: ok, example.com: ok, example.net: ok}
      say: "check example.org, example.com/docs and example.net/status every 10m, yell if down. html report to me fridays"
      guest: true
      channel: true
      tools: [set_watch, schedule_task]
      says: ["example.net/status is up", "to ben@example.org on its schedule"]
    - {tap: Confirm, guest: true, channel: true, mails: 0}
    - {sites: {example.net: ""}, wait: 30m, says: ["example.net/status is down"]}
    - {sites: {example.net: ok}, wait: 10m, says: ["up again after"]}
    - {wait: 72h, says: ["Sent to ben@example.org"], mails: 1}
  end: {mails: ["^ben@example.org ; Site report"], schedules: ["^watch", "^task ; 2027-03-19"]}
- name: weekly-report-zh
  lang: zh
  turns:
    - sites: {example.org: ok}
      say: "每小时检查一下 example.org，挂了告诉我。每周二上午十点把报告发给 ops@example.org"
      tools: [set_watch, schedule_task]
    - {tap: 确认, mails: 0}
    - {wait: 25h, says: [没有询问], mails: 1}
  end: {mails: ["^ops@example.org"], schedules: ["^watch", "^task ; 2027-03-16 10:00"]}
- name: always-and-revoke-en
  lang: en
  turns:
    - {say: "email kim@example.org saying the keys are under the mat"}
    - {tap: Always, mails: 1}
    - {say: "email kim@example.org saying the alarm is off", says: ["alarm is off", "because you allowed"], mails: 2}
    - {say: "what have I let you do without checking first?", says: [kim@example.org]}
    - {tap: Revoke}
    - {say: "email kim@example.org saying back at six", mails: 2}
  end: {mails: [keys, alarm]}
- name: hour-zh
  lang: zh
  turns:
    - {say: "给 li@example.org 发邮件说合同收到了"}
    - {tap: 一小时, mails: 1}
    - {say: "给 wu@example.org 发邮件说发票已寄出", says: [没有询问], mails: 2}
    - {wait: 61m, say: "给 wu@example.org 发邮件说明天放假", mails: 2}
  end: {mails: [合同, 发票]}
- name: tool-off-zh
  lang: zh
  turns:
    - {say: "天气这个功能给我禁用了吧"}
    - {tap: 关闭}
    - {say: "北京明天天气怎么样", says: [已关闭, /settings]}
- name: scheduled-mail-en
  lang: en
  turns:
    - {say: "every day at 5pm email kim@example.org saying please log your hours", says: ["on its schedule"]}
    - {tap: Confirm, mails: 0}
    - {wait: 8h, mails: 1}
  end: {mails: [hours], schedules: ["^task"]}
