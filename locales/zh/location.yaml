weather_here:
  label: "查看所发位置的天气"
  home: "设为我的常住地"
