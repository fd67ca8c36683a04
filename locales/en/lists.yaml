command:
  todo: "Show the to-do list, or add to it"
lists:
  todo: "to-do list"
  shopping: "shopping list"
  named: "{{.Name}} list"
  heading: "{{.List}} ({{.Count}})"
  overview: "There are {{.Count}} lists:"
  joint: ", "
  and_more: "{{.Items}} and {{.Count}} more"
  show: "Show list"
  more: "More ({{.Count}})"
  all: "Everything ({{.Count}})"
  top: "Back to the top"
  none: "There are no lists yet. Try: add milk to my shopping list."
  empty: "There is nothing on the {{.List}}."
  left: "{{if .Count}}{{.Count}} left.{{else}}Nothing is left.{{end}}"
  gone: "That one is off the list already."
  is_on: "Yes, the {{.List}} has: {{.Items}}"
  is_not_on: "No, “{{.Text}}” is not on the {{.List}}."
  is_nowhere: "No, “{{.Text}}” is not on any list."
  is_near: "No, not “{{.Text}}”. The closest: {{.Items}}"
  not_found: "Not on the list: {{.Items}}"
  which_list: "Which list?"
  which_item: "Which do you mean by “{{.Text}}”?"
  ticked_are_gone: "Items leave the list when you tick them off, so there are none to clear."
  too_long: "Nothing was added: an item can have up to {{.Limit}} characters."
  name_too_long: "Nothing was added: a list's name can have up to {{.Limit}} characters."
  too_many: "Nothing was changed: I take up to {{.Limit}} items at once."
  full: "Nothing was added: the {{.List}} holds up to {{.Limit}} items. Tick some off first."
  too_many_lists: "Nothing was added: there can be up to {{.Limit}} lists. Clear one first."
add_to_list:
  label: "Add to a list"
  example: "add eggs and milk to my shopping list"
  approve: "Add"
  preview: "Add to the {{.List}}: {{.Items}}"
  done: "Added to the {{.List}}: {{.Items}}"
  known: "Already on the {{.List}}: {{.Items}}"
  ask:
    items: "What should I add?"
show_list:
  label: "Show a list"
tick_off:
  label: "Tick off an item"
  approve: "Tick off"
  preview: "Tick off the {{.List}}: {{.Items}}"
  done: "Ticked off the {{.List}}: {{.Items}}"
  ask:
    items: "Which item is done?"
remove_from_list:
  label: "Remove from a list"
  approve: "Remove"
  preview: "Remove from the {{.List}}: {{.Items}}"
  done: "Removed from the {{.List}}: {{.Items}}"
  ask:
    items: "What should I remove?"
tick_shown:
  label: "Tick off an item"
  approve: "Tick off"
todo:
  label: "To-do list"
  approve: "Add"
  ask:
    items: "What should I add?"
