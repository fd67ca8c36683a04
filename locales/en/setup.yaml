setup:
  help: "Set Nod up: language, zone, model, Telegram, Slack, mail and calendar"
  long: |
    Asks for each setting, tries it at once, and at the end writes nod.yaml, with secrets in a .env that only you can read. Run it again to change something.

    With any flag below it asks nothing, and writes only if the parts that the flags name work. A secret given as a flag shows in the process list: use its -file flag, where - is standard input.
  flag:
    value: "set {{.Key}}"
    file: "read {{.Key}} from a file"
    set: "set any key, as KEY=VALUE; an empty value unsets it (repeatable)"
    "yes": "ask nothing, and take the current values and the defaults"
    pull: "download the models that Ollama lacks"
    no_check: "write without trying anything"
  no_terminal: "`nod init` asks questions, and there is no terminal that can show them. Give the answers as flags, such as `nod init --timezone Europe/London --telegram-token-file -`, or take the defaults with `nod init --yes`. `nod init --help` lists the flags."
  bad_set: "--set takes KEY=VALUE, such as --set model.planner=guided."
  bad_secret: "Cannot read a secret for {{.Flag}} from {{.Path}}. It must be one line, of at most 16 KB, in a file that this user may read."
  stdin_twice: "Only one secret can come from standard input. Give the others in files."
  stopped: "Stopped. Nothing was written."
  not_written: "Nothing was written. Correct what is marked ✗, or add --no-check to write it all the same."
  welcome: "Setting up Nod. Nothing is written until the end; Ctrl-C stops."
  answered: "{{.Title}}: {{.Answer}}"
  needed: "This one cannot be empty."
  trying: "Trying it…"
  failed: "That does not work yet"
  clock: "It is {{.Time}} in {{.Zone}}."
  wrote: "Wrote {{.Path}}"
  unchanged: "The settings are as they were."
  keys:
    choose: "↑ ↓ choose, Enter confirms"
    text: "Enter confirms, Ctrl-U clears"
    kept: "Enter alone keeps the current one"
  part:
    model: "Model"
    telegram: "Telegram"
    slack: "Slack"
    mail: "Mail"
    calendar: "Calendar"
  about:
    model: "Nod thinks with two models in Ollama (https://ollama.com)."
    telegram: "Talk to Nod from your phone. Without Telegram or Slack, it works in the terminal."
    slack: "Talk to Nod in a Slack workspace."
    mail: "Let Nod read your mail, and send it once you approve."
    calendar: "Use your own calendar. Without one, Nod keeps a built-in calendar."
  choice:
    set_up: "Set it up"
    skip: "Skip"
    keep: "Keep it as it is"
    change: "Change it"
    remove: "Remove it"
    correct: "Correct my answers"
    again: "Try again"
    anyway: "Keep it all the same"
    discard: "Drop these answers and go on"
    pull: "Download now"
    later: "Not now"
    another: "Another model…"
    measure: "Time {{.Name}} for a better recommendation (about a minute)"
  model: "{{.Name}}{{if and .Recommended .Missing}} (recommended, to download){{else if .Recommended}} (recommended){{else if .Missing}} (to download){{end}}"
  model_name: "Its name in Ollama's library, such as qwen3:8b."
  measuring: "Timing the model…"
  measured: "{{.Name}} suits this machine best: about {{.Seconds}} s for a request that needs the model."
  pull: "Ollama lacks {{.Names}}"
  pull_help: "A model may take several GB. A download that is broken off resumes."
  pulling: "Downloading {{.Name}}…"
  pull_failed: "Ollama could not download {{.Name}}: {{.Cause}}\n  Check the name, the free disk and Ollama's own connection or proxy."
  provider:
    app_password: "{{.Provider}} needs an app password, not your usual one. Make one at {{.Page}}"
    code: "{{.Provider}} Mail needs an authorisation code (授权码). Switch on IMAP/SMTP in the settings at {{.Page}} to get one."
  ask:
    timezone: {title: "Time zone", help: "An IANA name, such as Europe/London or Asia/Shanghai."}
    model:
      url: {title: "Ollama's address", help: "Leave it as it is if Ollama runs on this machine."}
      chat: {title: "Chat model", help: "A larger one answers better, and more slowly."}
      embed: {title: "Embedding model", help: "It finds the tool for a message, and searches memories."}
    telegram:
      token: {title: "Telegram token", help: "Send /newbot to https://t.me/BotFather and paste the token that it gives."}
    slack:
      bot_token: {title: "Bot token (xoxb-)", help: "Make an app from slack-manifest.yaml at https://api.slack.com/apps and install it. The token is under OAuth & Permissions."}
      app_token: {title: "App token (xapp-)", help: "Under Basic Information, make an app-level token with connections:write."}
      signing_secret: {title: "Signing Secret", help: "It is under Basic Information."}
    mail:
      address: {title: "Mail address", help: "The servers of well-known providers follow from it."}
      imap: {title: "IMAP server", help: "For reading, such as imap.example.org. Empty: no reading."}
      smtp: {title: "SMTP server", help: "For sending, such as smtp.example.org or smtp.example.org:587. Empty: no sending."}
      user: {title: "Mail login", help: "Empty: the address."}
      password: {title: "Mail password", help: "Many providers want an app password."}
      client_id: {title: "Application (client) id", help: "Outlook takes no passwords. Register an app as docs/accounts.md shows."}
    calendar:
      url: {title: "Calendar address", help: "A CalDAV address, or an .ics address or file. Empty: your mail provider's, for iCloud, Fastmail, Yahoo, QQ, 163 and 126."}
      user: {title: "Calendar login", help: "Empty: your mail address, or none for an .ics address."}
      password: {title: "Calendar password", help: "Usually an app password. An .ics address needs none."}
  next:
    chat: "Next, talk to Nod:"
    serve: "Next, start the bot (or restart it). Until it has an owner, it prints a link or code that makes you one:"
    doctor: "Something above does not work yet. Mend it, then check again:"
    login: "Next, sign the mailbox in:"
