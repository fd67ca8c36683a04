line:
  next: "下一个就到你，我先处理完别人的请求。"
  ahead:
    other: "你前面还有 {{.Count}} 个请求。"
  turn: "到你了，正在处理…"
  over: "收到。"
edit:
  same: "这次修改不影响我已经做的事。"
  stands: "这件事在你修改之前已经办了，保持不变："
rating:
  up: "谢谢，记下了。"
  down: "记下了。/why 可以看我做了什么，/undo 可以撤销。"
