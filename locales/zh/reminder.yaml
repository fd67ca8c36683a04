reminder:
  once: "{{.Next}}，一次"
  repeating: "{{.Repeat}}，下次 {{.Next}}"
  unreadable: "“{{.Phrase}}”这个时间我没看懂。是什么时候？比如：周五下午3点、20分钟后。"
  past: "{{.When}} 已经过去了。改到什么时候？"
  gone: "那条提醒已经提醒过，或已取消。"
set_reminder:
  label: "设个提醒"
  example: "六点提醒我给银行打电话"
  approve: "设置"
  preview: "设置提醒，{{.When}}：{{.Text}}"
  done: "已设提醒，{{.When}}：{{.Text}}"
  other_day: "改成{{.Day}}"
  ask:
    when: "什么时候提醒你？"
    text: "提醒你什么事？"
change_reminder:
  label: "改提醒时间"
  preview: "改为 {{.When}}：{{.Text}}"
  done: "已改为 {{.When}}：{{.Text}}"
show_reminder:
  label: "显示提醒"
  due: "⏰ {{.Text}}"
  late: "提醒迟到了，原定 {{.When}}。"
