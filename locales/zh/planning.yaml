planning:
  uneven: "每一项都要有一个时间，最多 {{.Limit}} 项。"
meeting_notes:
  label: "会议记录转待办"
  example: "把这份会议记录整理成待办"
schedule_meeting:
  label: "约会议"
plan_days:
  label: "规划周末或旅行"
research_brief:
  label: "调研简报"
  writing: "撰写简报"
  task: "只根据上文，用中文写三句简短的话，介绍：{{.Topic}}"
  subject: "简报：{{.Topic}}"
read_notes:
  label: "阅读记录"
  ask:
    notes: "请把记录粘贴过来。如果是文件，发送时附一句“整理待办”。"
  no_file: "我这里没有文件 {{.Name}}，请再发一次。"
  unread: "读不了 {{.Name}}。{{.Cause}}"
  too_long: "记录最多 {{.Limit}} 字，请分几次发。"
  nothing: "这里面没找到决定、待办或待定的问题。"
  heading:
    decision: "已决定"
    action: "待办"
    question: "待定"
  action: "{{.Owner}}：{{.Text}}"
  nobody: "未定负责人"
  due: "{{.Action}} · {{.When}}"
  more: "……还有 {{.Count}} 条"
  unjudged:
    other: "有 {{.Count}} 句我拿不准，没有列入。"
  subject: "会议纪要：{{.Title}}"
  remind: "设置提醒"
choose_recipients:
  label: "确定收件人"
  ask:
    to: "要用邮件发给谁？请发邮箱地址，或我认识的名字。"
  none: "不发邮件"
  not_sent: "好，不发邮件。"
set_reminders:
  label: "设置提醒"
  stale: "其中有的时间已经过了，所以没有设置提醒。请让我重新整理一次。"
  done:
    other: "已设置 {{.Count}} 个提醒："
create_events:
  label: "添加日程"
  confirm: "把这些加到日历吗？"
  approve: "全部添加"
  stale: "这些时间都已经过了，日历没动。"
  stopped: "加到“{{.Title}}”时中断了，请核对这一项；后面的没有添加。{{.Cause}}"
  done:
    other: "已添加 {{.Count}} 项日程："
read_meeting:
  label: "确定人员、日期和时长"
  joint: "："
  ask:
    with: "和谁开会？请发名字或邮箱地址。"
    when: "想约在哪天？点一个，或直接告诉我。"
    length: "开多久？"
  choice:
    nobody: "就我自己"
    any: "尽快"
    tomorrow: "明天"
    next_week: "下周"
    30_min: "30 分钟"
    1_hour: "1 小时"
    90_min: "90 分钟"
read_wishes:
  label: "了解你的想法"
  query: "{{.Place}} 必去景点"
  past: "那几天已经过去了。要规划哪几天？"
  ask:
    place: "你会在哪个城市？我查一下那里的天气。"
    destination: "要去哪里？"
    when: "什么时候去？点一个，或告诉我日期。"
    mood: "想怎么过？点一个，或告诉我你想做什么。"
  choice:
    skip: "不看天气"
    this_weekend: "这个周末"
    next_weekend: "再下个周末"
    outdoors: "户外"
    culture: "文艺"
    restful: "放松"
    mixed: "都来点"
lay_out_days:
  label: "排出日程"
  add: "加到日历"
  trip: "{{.Place}}行程"
  day: "{{.Day}} · 降雨概率 {{.Percent}}%"
  kept: "{{.Title}}（日历里已有）"
  wet: "{{.What}}（记得带伞）"
  empty: "空闲"
  full: "没有空余时间排新的活动了。"
  no_room: "排不下：{{.What}}。"
  unread: "这一点我没能考虑进去：“{{.What}}”。"
  shortened: "一次最多规划 {{.Limit}} 天，这是开头几天。"
  no_calendar: "⚠ 日历没能完整读取，可能会和已有日程冲突。"
  no_forecast: "没查到这几天的天气预报，所以没有考虑天气。"
  no_place: "我不知道你在哪个城市，所以没有考虑天气。"
  no_search: "还没有配置网页搜索，所以没有列出具体地点。管理员可以设置 search.searxng_url 或 search.serpapi_key。"
  no_sights: "网页搜索没给出具体地点，以上只是大致的建议。"
  local_time: "时间均为{{.Place}}当地时间。"
  idea:
    park: "逛公园"
    hike: "徒步"
    museum: "博物馆或展览"
    cafe: "喝杯咖啡"
    dinner: "出去吃晚饭"
    books: "逛书店"
    film: "看电影"
    brunch: "悠闲的早午餐"
    playground: "带孩子去公园"
    baking: "一起做点心"
read_topic:
  label: "确定主题"
  ask:
    topic: "要调研什么？"
pick_passages:
  label: "挑选要点"
  nothing: "没找到关于“{{.Topic}}”的可读资料，换个说法试试。"
cite_sources:
  label: "标注来源"
  extract: "以下摘自来源原文："
  sources: "来源"
  unread: "{{.Title}}（仅搜索摘要）"
