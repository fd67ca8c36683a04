eval:
  short: "Score the model on conversations, with stand-in services"
  columns: "right\tmessages\tmodel calls\tp50\tp95"
  no_cases: "No case matches “{{.Pattern}}”."
  flag:
    only: "play only the cases whose suite/name matches this regular expression"
    replay: "keep the model's answers in this folder, and reuse them while a prompt is unchanged"
    apart: "play the cases that were kept apart from tuning"
    verbose: "print every transcript, not just those that failed"
  fault:
    no_button: "✗ there is no button “{{.Want}}”"
    bad_pattern: "✗ “{{.Want}}” is not a regular expression"
    unapproved: "✗ something went out with no approval"
    not_said: "✗ not said: {{.Want}}"
    said: "✗ should not be said: {{.Got}}"
    differs: "✗ {{.What}}: wanted {{.Want}}, got {{.Got}}"
