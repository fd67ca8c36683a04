filter:
  blocked: "这条消息含有主人设置的屏蔽内容，我不能处理，也没有保存。"
  secret_hidden: "你的消息里有密钥或密码，我已用 ••• 代替，没有保存。建议你删除那条消息。"
  sends_secret: "没有执行：这会把密钥或密码发出去。请去掉后再试。"
  sends_blocked: "没有执行：这会发出主人设置的屏蔽内容。"
  file: "里面有密钥或密码。"
  bad_pattern: "filter.patterns 的第 {{.Number}} 项不是有效的正则表达式：{{.Cause}}"
  matches_all: "filter.patterns 的第 {{.Number}} 项连空文本都能匹配，会屏蔽所有消息。请用 + 代替 * 或 ?。"
  rules: "{{.Words}} 个词，{{.Patterns}} 个正则表达式"
