filter:
  blocked: "I can't take that message: it has something that the owner's filter blocks. I haven't kept it."
  secret_hidden: "Your message held a key or password. I replaced it with ••• and kept no copy. You may want to delete the message."
  sends_secret: "I didn't do that: it would pass on a key or password. Take that out and ask again."
  sends_blocked: "I didn't do that: it would send something that the owner's filter blocks."
  file: "It holds a key or password."
  bad_pattern: "Entry {{.Number}} of filter.patterns is not a regular expression: {{.Cause}}"
  matches_all: "Entry {{.Number}} of filter.patterns matches even an empty text, so it would block every message. Use + in the place of * or ?."
  rules: "words: {{.Words}}, patterns: {{.Patterns}}"
