version: 2
project_name: nod

builds:
  - main: ./cmd/nod
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - "*.md"
      - docs
      - {src: configs/nod.example.yaml, strip_parent: true}
      - {src: configs/nod.service, strip_parent: true}
      - {src: configs/slack-manifest.yaml, strip_parent: true}

checksum:
  name_template: checksums.txt
