slack:
  bot_token: "Slack refuses the bot token. At api.slack.com/apps, open your app → OAuth & Permissions, install or reinstall it, and put the Bot User OAuth Token (xoxb-…) in NOD_SLACK_BOT_TOKEN."
  app_token: "Slack refuses the app token. At api.slack.com/apps, open your app → Basic Information → App-Level Tokens, make one with the scope connections:write, and put it (xapp-…) in NOD_SLACK_APP_TOKEN."
  scopes: "The Slack app lacks these scopes: {{.Scopes}}. Add them under OAuth & Permissions at api.slack.com/apps, then reinstall the app."
  unreachable: "Slack cannot be reached. Check the network, the proxy (HTTPS_PROXY) and slack.api_url, and that Socket Mode is on for the app."
  connecting: "Nod is not connected to Slack at the moment. If this lasts, run: nod doctor"
  file_scope: "Slack would not let me read {{.Name}}. The app probably lacks the files:read scope: add it under OAuth & Permissions, reinstall the app, and send the file again."
  file_external: "{{.Name}} is kept outside Slack, so I cannot read it. Please upload the file itself."
  file_failed: "I could not download {{.Name}} from Slack. Please send it again."
