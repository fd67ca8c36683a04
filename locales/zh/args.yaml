args:
  not_object: "参数必须是一个 JSON 对象。"
  unknown: "{{.Tool}} 没有“{{.Name}}”这个参数，可用的有：{{.Known}}。"
  wrong_type: "“{{.Name}}”应为：{{.Want}}。"
