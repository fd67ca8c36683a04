version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    depguard:
      rules:
        telegram:
          files: ["$all", "!**/adapters/telegram/**", "!**/internal/fake/faketelegram/**"]
          deny:
            - pkg: github.com/go-telegram/
              desc: Telegram's SDK belongs to its adapter and its stand-in
        slack:
          files: ["$all", "!**/adapters/slack/**", "!**/internal/fake/fakeslack/**"]
          deny:
            - pkg: github.com/slack-go/
              desc: Slack's SDK belongs to its adapter and its stand-in
        bbolt:
          files: ["$all", "!**/internal/store/bolt/**"]
          deny:
            - pkg: go.etcd.io/bbolt
              desc: use internal/store
        river:
          files: ["$all", "!**/internal/store/postgres/**"]
          deny:
            - pkg: github.com/riverqueue/
              desc: use internal/store
        ollama:
          files: ["$all", "!**/internal/model/ollama/**", "!**/internal/fake/fakeollama/**"]
          deny:
            - pkg: github.com/ollama/ollama
              desc: use internal/model
        agent:
          files: ["${config-path}/agent/**", "!$test"]
          deny:
            - pkg: github.com/nod/nod/tools/
              desc: the agent knows a tool only by what it declares
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^tools\.Tool\.Run$
          pkg: ^github\.com/nod/nod/tools$
          msg: only the gate runs a tool
  exclusions:
    rules:
      - linters: [forbidigo]
        path: ^agent/gate[^/]*\.go$|_test\.go$
      - linters: [errcheck]
        text: Error return value of `(.*\.)?Close` is not checked

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
