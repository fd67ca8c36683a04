plan:
  which: "我不太确定你的意思，是哪一个？"
  cannot: "这个我做不了。发 /help 看看我能做什么。"
  cannot_part: "这部分我做不了：“{{.Part}}”。"
  change_what: "要改什么？告诉我新的时间或内容。"
  tap_to_confirm: "还没有执行。请点卡片上的按钮确认。"
  not_done: "这件事没有办成：这条消息没有设置、发送或保存任何东西。请换个说法，或发 /help。"
  thread_began: "讨论的开头是 {{.Line}}"
  caution: "别忘了你说过：“{{.Facts}}”，请再核对一下。"
  not_reworded: "改写会变了原意，所以正文没动。可以用“改成……”写出你要的话。"
  no_answer: "模型没有给出可用的回答，请换个说法再试。"
_talk:
  label: "直接回答"
_amend:
  label: "修改上一条"
_cannot:
  label: "都不是"
# The model reads these. It keeps to a language best when it is addressed in it.
prompt:
  write: "只根据所给文字完成任务。简短。不添加数字、链接或地址。只给结果，除非任务另有要求，用中文。"
  thread: "以上是聊天记录，请写明谁说了什么。"
  talk: "你是私人助理 Nod。用中文回答，一两句话即可。"
  fact: "用户告诉过你：“{{.Fact}}”。"
