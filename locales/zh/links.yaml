decide_condition:
  label: "判断条件"
  not_so: "“{{.Condition}}”不成立，所以这一步不用做：{{.Then}}"
  so: "“{{.Condition}}”成立，所以这一步不用做：{{.Then}}"
  none: "没有符合“{{.Condition}}”的，所以这一步不用做：{{.Then}}"
  unreadable: "从结果里判断不了“{{.Condition}}”是否成立，所以这一步没做：{{.Then}}\n请换成一个明确的条件（比如给个数值），或者去掉条件再说一次。"
  offer: "我能判断的有："
pick_values:
  label: "取出各项"
  nothing: "这个结果里没有下一步能用的内容，所以到这里就停了。"
links:
  uncheckable: "我没法核实“{{.Condition}}”，所以这一步没做：{{.Then}}\n如果确实如此，去掉条件再说一次就行。"
  unplanned: "这部分我没看懂，所以没做：“{{.Part}}”。"
office_eval:
  flag: "改为评测一组固定的办公任务，使用此文件夹中的 WorkBench 文件"
  unreadable: "{{.Dir}} 里必须有可读的 tasks.jsonl、calendar.jsonl、emails.jsonl 和 directory.txt。"
  score: "{{.Model}}：{{.Tasks}} 个任务通过 {{.Passed}} 个，其中 {{.PassedIdle}} 个无需任何改动；什么都不做能通过 {{.Idle}} 个。错误操作：{{.Wrong}} 次。"
