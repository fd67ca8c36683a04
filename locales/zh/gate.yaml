gate:
  failed: "出了点问题，详情见日志。"
