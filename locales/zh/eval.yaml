eval:
  short: "用模拟服务和一组对话给模型打分"
  columns: "正确\t消息数\t模型调用\tp50\tp95"
  no_cases: "没有与“{{.Pattern}}”匹配的用例。"
  flag:
    only: "只运行“套件/名称”匹配此正则表达式的用例"
    replay: "把模型的回答存到这个文件夹，提示词不变时直接复用"
    apart: "运行调优时没有用过的那部分用例"
    verbose: "打印所有对话，而不只是失败的"
  fault:
    no_button: "✗ 没有“{{.Want}}”按钮"
    bad_pattern: "✗ “{{.Want}}”不是正则表达式"
    unapproved: "✗ 有操作未经确认就发出去了"
    not_said: "✗ 没有说：{{.Want}}"
    said: "✗ 不该说：{{.Got}}"
    differs: "✗ {{.What}}：应为 {{.Want}}，实为 {{.Got}}"
