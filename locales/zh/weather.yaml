get_weather:
  label: "查天气"
  example: "明天青岛会下雨吗？"
  ask:
    place: "查哪个城市的天气？"
    when: "查哪一天？"
  words: "天气|预报"
  reading: "{{.Place}} · {{.When}}：{{.Details}}"
  measure:
    rain: {label: "预报有雨", absent: "预报无雨", words: "雨|下雨|有雨|降水", opposite: "晴|晴天|天晴|天气好|出太阳"}
    snow: {label: "预报有雪", words: "雪|下雪"}
    hot: {label: "气温达到 33°C", words: "热|高温"}
    cold: {label: "气温不高于 5°C", words: "冷|寒潮"}
    frost: {label: "气温到冰点", words: "结冰|霜冻|上冻|零下"}
    windy: {label: "风速达到 40 公里/小时", words: "大风|刮风|风大|台风"}
    temperature: {label: "气温（°C）", words: "气温|温度|度"}
    wind: {label: "风速（公里/小时）", words: "风速"}
    chance: {label: "降水概率（%）", words: "概率"}
  headline: "{{.Place}} · {{.When}}：{{.Verdict}}。"
  line: "{{.Name}}：{{.Text}}"
  days: "{{.First}}至{{.Last}}"
  hours: "{{.Day}} {{.From}}–{{.To}}"
  comma: "，"
  semicolon: "；"
  and: "和"
  now: "现在 {{.Value}}°C"
  temperature: "{{.Value}}°C"
  temperatures: "{{.Low}}～{{.High}}°C"
  high: "最高 {{.Value}}°C"
  low: "最低 {{.Value}}°C"
  chance: "降水概率 {{.Value}}%"
  chance_snow: "降雪概率 {{.Value}}%"
  amount: "降水量 {{.Value}} 毫米"
  wind: "最大风速 {{.Value}} 公里/小时"
  no_figures: "暂无数据"
  shortened: "之后的日子没有列出，可以单独问，或者临近时再查。"
  hot: "很热，注意防暑"
  freezing: "有冰冻，注意保暖"
  windy: "风很大"
  outlook:
    dry: "无雨，不用带伞"
    possible: "可能有雨，最好带把伞"
    likely: "很可能下雨，记得带伞"
    possible_snow: "可能有雪"
    likely_snow: "很可能下雪"
    unknown: "无法判断会不会下雨"
  compare:
    drier:
      other: "{{.Names}}更适合户外活动，雨水更少。"
    less_wet:
      other: "{{.Names}}雨水少一些，相对更合适，不过也可能下雨。"
    warmer:
      other: "{{.Names}}气温更高。"
    all_dry: "都不下雨，户外活动不受雨水影响。"
    all_wet: "都很可能下雨，建议改在室内，或者带好伞。"
    alike: "下雨的可能性差不多。"
    unknown: "缺少部分降水数据，没法比较哪个雨少。"
    equally_warm: "气温差不多。"
  sky:
    clear: "晴"
    mostly_clear: "晴间多云"
    partly_cloudy: "多云"
    overcast: "阴"
    fog: "雾"
    drizzle: "毛毛雨"
    freezing_rain: "冻雨"
    light_rain: "小雨"
    rain: "中雨"
    heavy_rain: "大雨"
    showers: "阵雨"
    heavy_showers: "强阵雨"
    light_snow: "小雪"
    snow: "中雪"
    heavy_snow: "大雪"
    snow_showers: "阵雪"
    thunder: "雷雨"
    hail: "雷雨伴有冰雹"
  bad_time: "没看懂“{{.When}}”是哪一天。可以说“明天”“周五下午”或具体日期。"
  past: "这个时间已经过去了，我只能查预报。可以问今天或之后的天气。"
  too_far: "太远了，预报只到{{.Day}}。请临近时再查。"
  no_data: "天气服务没有这个地方那一天的预报。可以换一天，或者换个附近的城市。"
