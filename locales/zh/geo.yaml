geo:
  not_found: "找不到“{{.Name}}”这个地方。请检查一下写法，或者换成附近大一点的城市。"
  which: "你说的是哪个“{{.Name}}”？"
openmeteo:
  down: "天气服务暂时没有响应，请过一分钟再试。如果一直这样，请检查这台机器的网络和 {{.Setting}}。"
  refused: "天气服务没有接受请求。请确认 {{.Setting}} 是完整的 Open-Meteo 接口地址。"
