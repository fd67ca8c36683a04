reminder:
  once: "{{.Next}}, once"
  repeating: "{{.Repeat}}; next {{.Next}}"
  unreadable: "I couldn't read “{{.Phrase}}” as a time. When should it be? For example: Friday 3pm, or in 20 min."
  past: "{{.When}} has passed. When should it be?"
  gone: "That reminder has come already, or was cancelled."
set_reminder:
  label: "Set a reminder"
  example: "remind me at 6 to call the bank"
  approve: "Set it"
  preview: "Set a reminder for {{.When}}: {{.Text}}"
  done: "Reminder set for {{.When}}: {{.Text}}"
  other_day: "Make it {{.Day}}"
  ask:
    when: "When should I remind you?"
    text: "What should I remind you of?"
change_reminder:
  label: "Move a reminder"
  preview: "Change to {{.When}}: {{.Text}}"
  done: "Changed to {{.When}}: {{.Text}}"
show_reminder:
  label: "Show a reminder"
  due: "⏰ {{.Text}}"
  late: "Late: this was due {{.When}}."
