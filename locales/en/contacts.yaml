contacts:
  unknown: "I need a full email address for “{{.Name}}”. What is it?"
  which: "Which {{.Name}}?"
  more: "There are {{.Count}} more. If it is one of those, type the address."
  line_break: "The recipients contain a line break. Give the addresses on one line, separated by commas."
  too_many: "An email can go to at most {{.Limit}} addresses. Split the list into several emails."
save_contact:
  label: "Save a contact"
  ask:
    name: "Whose address is it?"
    address: "What is their email address?"
  confirm: "Save this contact?"
  preview: "{{.Name}}: {{.Address}}"
  done: "Saved {{.Name}}: {{.Address}}"
find_contact:
  label: "Look up an address"
  missing: "I have no address for {{.Name}}. Tell me “{{.Name}}'s email is …” and I'll keep it."
  empty: "You have no saved contacts. Tell me “Kim's email is kim@example.org”, or ask for someone who is in your mail."
  more: "…and {{.Count}} more. Ask for one by name."
