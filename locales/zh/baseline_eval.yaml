baseline_eval:
  flag: "用 Nod 和一个模型、工具都相同的简单循环分别运行用例"
  nod: "Nod"
  plain: "简单循环"
  columns: "正确\t最终状态\t未经确认\t消息\t模型调用\t提示词元\t首条\t首次用模型\tp50\tp95"
routing_eval:
  flag: "用此文件夹中 cases.jsonl 的请求为工具选择打分"
  columns: "请求\t正确\t反问\t错误"
  tuning: "调优"
  apart: "留出"
toolcalls_eval:
  flag: "用此文件夹中的 cases.jsonl 为外部工具调用打分，并与简单循环对比"
  columns: "用例\tNod\t简单循环"
data_eval:
  unreadable: "无法读取 {{.Path}} 中的用例：{{.Cause}}"
  empty: "{{.Path}} 中没有用例。"
