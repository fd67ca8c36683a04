# Nod's settings. Copy this to nod.yaml in the data folder, or name it with --config.
# None is needed: what is shown is the default, and a commented value is an example.
# Every key is also a variable: telegram.token is NOD_TELEGRAM_TOKEN. See docs/settings.md.

# data_dir: ~/.local/share/nod
# cache_dir: ~/.cache/nod
# timezone: Asia/Shanghai
# language: zh
log_level: info
log_format: text
# proxy: socks5://127.0.0.1:7890

model:
  # url: http://127.0.0.1:11434  # or a list of hosts
  chat: qwen3:4b-instruct
  embed: qwen3-embedding:0.6b
  # small: qwen3:1.7b  # for easy calls, with the chat model after a failure
  # prompts: prompts.yaml  # other wordings of the system prompts
  # vision: qwen3.5:2b  # for photos, if the chat model cannot see
  planner: auto
  context: 8192
  keep_alive: 24h
  # fallback: qwen3:1.7b  # answers when the chat model fails

# An OpenAI-compatible server, for the models whose names start with "openai:".
openai:
  # url: http://127.0.0.1:8080/v1
  # key: "only-if-the-server-wants-one"

# Two variants split live conversations, once b differs from a.
variants:
  a:
    # name: usual
    # chat: qwen3:4b-instruct
    # prompts: prompts.yaml
  b:
    # name: larger
    # chat: qwen3:8b
    # prompts: other-prompts.yaml
  share: 50  # the percentage that gets b

store:
  # postgres_url: postgres://nod@db.lan/nod  # for several nodes

dashboard:
  listen: 127.0.0.1:8470  # or off
  # url: https://nod.example.com  # behind a proxy or a tunnel

audit:
  retention: forever
  prompts: 7d

filter:
  # words: [project falcon, 内部资料]
  # patterns: ['\b[0-9]{13,19}\b']

speech:
  # url: http://127.0.0.1:8080/inference
  model: whisper-1
  # key: "only-if-the-server-wants-one"

telegram:
  # token: "123456:from-BotFather"
  # allow: [123456789]  # user ids; the first is the owner
  # api_url: https://api.telegram.org
  # webhook_url: https://nod.example.com/telegram  # without it, Nod polls
  # webhook_listen: 127.0.0.1:8480
  # webhook_secret: letters-and-digits

slack:
  # bot_token: xoxb-from-the-app-page
  # app_token: xapp-from-the-app-page
  # listen: 127.0.0.1:3000
  # signing_secret: from-the-app-page
  # allow: [U012ABCDEF]
  # api_url: https://slack.com/api/

mail:
  # address: me@example.org
  # user: me@example.org
  # password: "an app password"
  # imap: imaps://imap.example.org
  # smtp: smtps://smtp.example.org
  # client_id: from-the-app-registration  # for Outlook; then run "nod login"
  # oauth_url: https://login.microsoftonline.com/common/oauth2/v2.0

calendar:
  # url: https://dav.example.org/
  # user: me
  # password: "an app password"

# Other people's and channels' mail and calendars. See docs/accounts.md.
accounts:
  # support:
  #   channel: slack:C012ABCDEF
  #   mail: {address: support@example.org, imap: "imaps://imap.example.org"}
  #   calendar: {url: "https://dav.example.org/team/"}

weather:
  forecast_url: https://api.open-meteo.com/v1/forecast
  geocoding_url: https://geocoding-api.open-meteo.com/v1/search

search:
  # searxng_url: http://127.0.0.1:8888
  # serpapi_key: ""
  # serpapi_url: https://serpapi.com/search
  # wikipedia_url: https://LANG.wikipedia.org/w/api.php
  # arxiv_url: https://export.arxiv.org/api/query

web:
  # allow_hosts: [nas.lan]

routines:
  # folder: ~/nod-routines

notes:
  # folder: ~/Notes

files:
  # read_only: [~/Documents]
  # writable: [~/Drafts]

databases:
  # shop: ~/shop.sqlite
  # sales: postgres://reader@db.lan/sales

people:
  rate: 120  # messages a minute, for each person

confirm:
  local: false
  expiry: 24h

run:
  max_steps: 10
  timeout: 10m
  plans: true

# Sub-agents. Each may have its own tools, model and instruction: see docs/plans.md.
roles:
  collector:
    # tools: [search_web, fetch_page]
    # model: qwen3:8b
    # instruction: Be brief.
  analyst:
    # tools: [analyze_table]
    # model: qwen3:8b
    # instruction: Be brief.
  programmer:
    # tools: [run_code]
    # model: qwen3:8b
    # instruction: Be brief.
  writer:
    # tools: [search_documents]
    # model: qwen3:8b
    # instruction: Be brief.

# A general HTTP request tool, for these hosts alone. For tools of your own, see docs/own-tools.md.
requests:
  # hosts: [api.example.com]
  # allow: [telegram:123456789]
  read: false
