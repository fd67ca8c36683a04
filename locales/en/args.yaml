args:
  not_object: "The arguments must be one JSON object."
  unknown: "{{.Tool}} has no argument “{{.Name}}”. It takes: {{.Known}}."
  wrong_type: "“{{.Name}}” must be: {{.Want}}."
