contacts:
  unknown: "“{{.Name}}”的完整邮箱地址是什么？"
  which: "哪位{{.Name}}？"
  more: "还有 {{.Count}} 位。如果不在上面，请直接发地址给我。"
  line_break: "收件人里有换行。请把地址写在一行，用逗号隔开。"
  too_many: "一封邮件最多发给 {{.Limit}} 个地址，请分成几封发。"
save_contact:
  label: "保存联系人"
  ask:
    name: "这是谁的邮箱？"
    address: "对方的邮箱地址是什么？"
  confirm: "保存这位联系人吗？"
  preview: "{{.Name}}：{{.Address}}"
  done: "已保存 {{.Name}}：{{.Address}}"
find_contact:
  label: "查邮箱地址"
  missing: "我没有{{.Name}}的邮箱。告诉我“{{.Name}}的邮箱是……”，我会记住。"
  empty: "还没有保存联系人。可以告诉我“老周的邮箱是 zhou@example.org”，或直接问和你通过邮件的人。"
  more: "……还有 {{.Count}} 位，可以按名字查。"
