decide_condition:
  label: "Decide a condition"
  not_so: "“{{.Condition}}” is not so, and this was not needed: {{.Then}}"
  so: "“{{.Condition}}” is so, and this was not needed: {{.Then}}"
  none: "None fits “{{.Condition}}”, so this was not needed: {{.Then}}"
  unreadable: "I can't tell from that whether “{{.Condition}}” is so, and have not done this: {{.Then}}\nSay it with one plain condition, such as a limit, or without the condition."
  offer: "I can tell whether:"
pick_values:
  label: "Take the items"
  nothing: "That result has nothing that the next step could take, so I stopped there."
links:
  uncheckable: "I have no way to check “{{.Condition}}”, so I have not done this: {{.Then}}\nIf it is so, ask again without the condition."
  unplanned: "I did not understand this part, and have not done it: “{{.Part}}”."
office_eval:
  flag: "score a fixed sample of office tasks instead, on the WorkBench files in this folder"
  unreadable: "{{.Dir}} must hold tasks.jsonl, calendar.jsonl, emails.jsonl and directory.txt, and they must be readable."
  score: "{{.Model}}: passed {{.Passed}} of {{.Tasks}}. Of those, {{.PassedIdle}} ask for no change; doing nothing passes {{.Idle}}. Wrong actions: {{.Wrong}}."
