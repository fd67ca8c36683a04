upload:
  failed: "没能把 {{.Name}} 发给你。"
  gone: "它已不在数据文件夹里，请让我重新生成。"
  empty: "这个文件是空的。"
  too_big: "它超过了 {{.Limit}} MB，{{.Platform}} 不允许机器人发送这么大的文件。可以让我只发其中一部分。"
  refused: "{{.Platform}} 拒收了这个文件。请确认我可以在这里发送这类文件。"
  slack_scope: "Slack 应用缺少 files:write 权限。请在 api.slack.com/apps 的 OAuth & Permissions 中添加，重新安装应用，再让我发一次。"
