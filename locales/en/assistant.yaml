show_help:
  label: "Show what you can do"
  card: "I'm Nod. Just tell me what you need, for example:\n{{.Examples}}\nNothing goes to anybody else until you confirm it.\nCommands: {{.Commands}}"
show_status:
  label: "Status"
  clock: "Your time: {{.Time}} ({{.Zone}})"
set_home:
  label: "Set my city"
  preview: "Set your city to {{.Place}} (time zone {{.Zone}})"
  done: "Your city is {{.Place}}, and your time zone {{.Zone}}."
  ask:
    place: "Which city are you in? It sets your time zone and your weather."
change_settings:
  label: "Settings"
  card: "City: {{.City}}\nTime zone: {{.Zone}} (now {{.Time}})\nLanguage: the one you write in\nTo change them: /settings Lisbon, or /settings Europe/Lisbon"
  preview: "Change your settings to {{.Value}}"
  done: "Your time zone is {{.Zone}}, where it is {{.Time}}. Reminders that are set already keep their times."
  no_zone: "There is no time zone “{{.Zone}}”. Write one like Europe/Lisbon, or just your city."
tell_time:
  until: "until|till|til|up to"
  label: "Tell the time or date"
  now: "{{.When}} ({{.Zone}})"
  there: "{{.Place}}: {{.There}}\nYour time: {{.When}}"
  in_days: "{{.Day}}, in {{.Count}} days"
  days_ago: "{{.Day}}, {{.Count}} days ago"
  ask:
    when: "Which day or time?"
    place: "Which city?"
