setup:
  help: "设置 Nod：语言、时区、模型、Telegram、Slack、邮箱和日历"
  long: |
    逐项询问并当场测试，最后写入 nod.yaml，密钥则存进只有你能读的 .env。要修改时再运行一次即可。

    带上下面任一选项就不再提问，而且只有选项涉及的部分测试通过才会写入。直接写在选项里的密钥会出现在进程列表中，请改用对应的 -file 选项，- 表示标准输入。
  flag:
    value: "设置 {{.Key}}"
    file: "从文件读取 {{.Key}}"
    set: "设置任意一项，写成 KEY=VALUE；值留空表示删除（可重复）"
    "yes": "不提问，采用现有的值和默认值"
    pull: "下载 Ollama 缺少的模型"
    no_check: "不测试，直接写入"
  no_terminal: "`nod init` 需要提问，但当前没有可用的终端。请用选项给出答案，例如 `nod init --timezone Asia/Shanghai --telegram-token-file -`，或用 `nod init --yes` 采用默认值。全部选项见 `nod init --help`。"
  bad_set: "--set 要写成 KEY=VALUE，例如 --set model.planner=guided。"
  bad_secret: "无法从 {{.Path}} 读取 {{.Flag}} 的密钥。文件须是当前用户可读的，内容只有一行，且不超过 16 KB。"
  stdin_twice: "只能有一个密钥来自标准输入，其余的请放在文件里。"
  stopped: "已停止，没有写入任何内容。"
  not_written: "没有写入任何内容。请改正标有 ✗ 的项，或加上 --no-check 强行写入。"
  welcome: "开始设置 Nod。最后一步才会写入文件，按 Ctrl-C 可随时退出。"
  answered: "{{.Title}}：{{.Answer}}"
  needed: "这一项不能留空。"
  trying: "正在测试…"
  failed: "这一项还不能用"
  clock: "{{.Zone}} 现在是 {{.Time}}。"
  wrote: "已写入 {{.Path}}"
  unchanged: "设置没有变化。"
  keys:
    choose: "↑ ↓ 选择，回车确认"
    text: "回车确认，Ctrl-U 清空"
    kept: "直接回车则保留现有的值"
  part:
    model: "模型"
    telegram: "Telegram"
    slack: "Slack"
    mail: "邮箱"
    calendar: "日历"
  about:
    model: "Nod 需要 Ollama（https://ollama.com）里的两个模型。"
    telegram: "在手机上和 Nod 对话。不设置 Telegram 和 Slack 也能在终端里用。"
    slack: "在 Slack 工作区里和 Nod 对话。"
    mail: "让 Nod 读你的邮件，并在你确认后发信。"
    calendar: "使用你自己的日历。不设置则使用内置日历。"
  choice:
    set_up: "现在设置"
    skip: "跳过"
    keep: "保持不变"
    change: "修改"
    remove: "移除"
    correct: "重新填写"
    again: "再试一次"
    anyway: "仍然保留"
    discard: "放弃刚才的填写，继续下一项"
    pull: "现在下载"
    later: "暂不下载"
    another: "其他模型…"
    measure: "用 {{.Name}} 测速，得到更准的推荐（约一分钟）"
  model: "{{.Name}}{{if and .Recommended .Missing}}（推荐，需下载）{{else if .Recommended}}（推荐）{{else if .Missing}}（需下载）{{end}}"
  model_name: "它在 Ollama 模型库里的名字，例如 qwen3:8b。"
  measuring: "正在测速…"
  measured: "{{.Name}} 最适合这台机器：需要模型的请求大约要等 {{.Seconds}} 秒。"
  pull: "Ollama 还没有 {{.Names}}"
  pull_help: "一个模型可能有几 GB。下载中断后可以续传。"
  pulling: "正在下载 {{.Name}}…"
  pull_failed: "Ollama 没能下载 {{.Name}}：{{.Cause}}\n  请检查模型名、磁盘空间，以及 Ollama 自己的网络或代理。"
  provider:
    app_password: "{{.Provider}} 需要应用专用密码，而不是登录密码。请到 {{.Page}} 生成。"
    code: "{{.Provider}} 邮箱需要授权码。请到 {{.Page}} 的设置里开启 IMAP/SMTP 获取。"
  ask:
    timezone: {title: "时区", help: "IANA 时区名，例如 Asia/Shanghai 或 Europe/London。"}
    model:
      url: {title: "Ollama 地址", help: "Ollama 在本机运行就不用改。"}
      chat: {title: "对话模型", help: "模型越大，回答越好，也越慢。"}
      embed: {title: "向量模型", help: "用来为消息挑选工具，以及搜索记忆。"}
    telegram:
      token: {title: "Telegram 令牌", help: "给 https://t.me/BotFather 发送 /newbot，把它给的令牌粘贴到这里。"}
    slack:
      bot_token: {title: "机器人令牌（xoxb-）", help: "在 https://api.slack.com/apps 用 slack-manifest.yaml 创建并安装应用。令牌在 OAuth & Permissions 里。"}
      app_token: {title: "应用令牌（xapp-）", help: "在 Basic Information 里创建带 connections:write 权限的应用级令牌。"}
      signing_secret: {title: "Signing Secret", help: "在 Basic Information 里。"}
    mail:
      address: {title: "邮箱地址", help: "常见邮箱的服务器会自动填好。"}
      imap: {title: "IMAP 服务器", help: "用于收信，例如 imap.example.org。留空则不收信。"}
      smtp: {title: "SMTP 服务器", help: "用于发信，例如 smtp.example.org 或 smtp.example.org:587。留空则不发信。"}
      user: {title: "邮箱用户名", help: "留空则使用邮箱地址。"}
      password: {title: "邮箱密码", help: "很多邮箱要求使用授权码或应用专用密码。"}
      client_id: {title: "应用（客户端）ID", help: "Outlook 不接受密码。请按 docs/accounts.md 注册一个应用。"}
    calendar:
      url: {title: "日历地址", help: "CalDAV 地址，或 .ics 地址、文件。iCloud、Fastmail、Yahoo、QQ、163 和 126 邮箱自带的日历可以留空。"}
      user: {title: "日历用户名", help: "留空则使用邮箱地址；.ics 地址不需要。"}
      password: {title: "日历密码", help: "通常是授权码或应用专用密码。.ics 地址不需要。"}
  next:
    chat: "下一步，和 Nod 对话："
    serve: "下一步，启动（或重启）机器人。还没有所有者时，它会给出链接或配对码，让你成为所有者："
    doctor: "上面还有不能用的项。处理好以后再检查一次："
    login: "下一步，登录邮箱："
