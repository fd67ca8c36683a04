upload:
  failed: "I couldn't send you {{.Name}}."
  gone: "It is no longer in my data folder. Ask me to make it again."
  empty: "The file is empty."
  too_big: "It is over {{.Limit}} MB, the most that {{.Platform}} takes from a bot. Ask me for a smaller part."
  refused: "{{.Platform}} refused it. Check that I may send files of this kind here."
  slack_scope: "The Slack app lacks the files:write scope: add it under OAuth & Permissions at api.slack.com/apps, reinstall the app, and ask me again."
