slack:
  bot_token: "Slack 不接受这个机器人令牌。请在 api.slack.com/apps 打开你的应用 → OAuth & Permissions，安装或重新安装应用，再把 Bot User OAuth Token（xoxb-…）填入 NOD_SLACK_BOT_TOKEN。"
  app_token: "Slack 不接受这个应用令牌。请在 api.slack.com/apps 打开你的应用 → Basic Information → App-Level Tokens，生成一个带 connections:write 权限的令牌（xapp-…），填入 NOD_SLACK_APP_TOKEN。"
  scopes: "Slack 应用缺少这些权限：{{.Scopes}}。请在 api.slack.com/apps 的 OAuth & Permissions 中添加，然后重新安装应用。"
  unreachable: "连不上 Slack。请检查网络、代理（HTTPS_PROXY）和 slack.api_url，并确认应用已开启 Socket Mode。"
  connecting: "Nod 暂时没有连上 Slack。如果一直这样，请运行：nod doctor"
  file_scope: "Slack 不让我读取 {{.Name}}，多半是应用缺少 files:read 权限。请在 OAuth & Permissions 中添加，重新安装应用，再发一次文件。"
  file_external: "{{.Name}} 不在 Slack 上，我读不到。请直接上传文件。"
  file_failed: "没能从 Slack 下载 {{.Name}}，请再发一次。"
