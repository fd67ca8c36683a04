show_help:
  label: "看看你能做什么"
  card: "我是 Nod，有事直接说就行，比如：\n{{.Examples}}\n发给别人的东西，都要你确认后才会发出。\n命令：{{.Commands}}"
show_status:
  label: "状态"
  clock: "你的时间：{{.Time}}（{{.Zone}}）"
set_home:
  label: "设置我的城市"
  preview: "把你的城市设为 {{.Place}}（时区 {{.Zone}}）"
  done: "记住了：你住在 {{.Place}}，时区 {{.Zone}}。"
  ask:
    place: "你在哪个城市？我好定时区和天气。"
change_settings:
  label: "设置"
  card: "城市：{{.City}}\n时区：{{.Zone}}（现在 {{.Time}}）\n语言：跟随你发的消息\n修改：/settings 成都，或 /settings Asia/Shanghai"
  preview: "把设置改为 {{.Value}}"
  done: "时区已设为 {{.Zone}}，现在 {{.Time}}。已有提醒的时间不变。"
  no_zone: "没有“{{.Zone}}”这个时区。请写成 Asia/Shanghai 这样，或直接写城市。"
tell_time:
  until: "直到|到"
  label: "看时间或日期"
  now: "{{.When}}（{{.Zone}}）"
  there: "{{.Place}}：{{.There}}\n你的时间：{{.When}}"
  in_days: "{{.Day}}，还有 {{.Count}} 天"
  days_ago: "{{.Day}}，已过 {{.Count}} 天"
  ask:
    when: "哪一天或几点？"
    place: "哪个城市？"
