mailbox:
  unset: "还读不了这个邮箱：没有设置 IMAP 服务器。请设置 mail.imap，例如 imaps://imap.example.com。"
  unreachable: "连不上邮件服务器 {{.Host}}，请稍后再试。"
  insecure: "无法与 {{.Host}} 建立加密连接，所以没有登录。请检查服务器名和端口。"
  refused: "邮件服务器拒绝了：{{.Reason}}"
  dropped: "邮件服务器没有响应，请稍后再试。"
  gone: "这封邮件已经不在收件箱里了。"
  too_large: "这封邮件超过 {{.Limit}} MB，我打不开。"
  no_place: "没有第 {{.Place}} 封：刚才的列表只有 {{.Count}} 封。"
  no_match: "收件箱里没找到这封邮件。告诉我发件人或主题里的词吧。"
  which: "哪一封？"
  words:
    latest: "最新|最近|最后|上一封|刚来|刚到|刚发|刚收到"
    since: "以来|之后|以后|到现在"
    pointing: "他|她|它|这封|这个|对方"
    filler: "的|了|吗|呢|吧|啊|呀|把|我|我们|你|他|她|它|那|这|那封|这封|那个|这个|那些|这些|一封|封|邮件|邮箱|收件箱|来信|那封信|的信|里|里面|发来|发给我|发的|发过|发了|给我|帮我|帮忙|麻烦|请|一下|下|看|看看|读|念|打开|点开|查|找|搜|搜索|查找|关于|有关|相关|来自|有没有|有|是|说了|说的|写了|写的|说|什么|啥|内容|全文|正文|具体|详细|附件|回复|回|转发|主题|标题|刚才|刚刚|收到|以来|之后|以后|到现在|想|再|跟|那边|这边|到底|好的|翻|一直|来着"
inbox:
  no_sender: "（无发件人）"
  no_subject: "（无主题）"
  unread: "未读"
  comma: "，"
  mails: {other: "{{.Count}} 封邮件"}
  read: "看第 {{.Number}} 封"
  add_event: "加入日历{{.Number}}"
  add_todo: "加入待办{{.Number}}"
  heading: {answer: "要回复", invitation: "邀请", notice: "通知", promotion: "推广"}
  count:
    answer: {other: "{{.Count}} 封要回"}
    invitation: {other: "{{.Count}} 个邀请"}
    notice: {other: "{{.Count}} 封通知"}
    promotion: {other: "{{.Count}} 封推广"}
  invitation:
    own_time: "{{.When}}（你的时间）"
    beijing_time: "{{.When}}（北京时间）"
    repeats: "这是重复日程，按钮只添加这一次。"
    cancelled: "已取消：{{.When}}"
    over: "已经结束：{{.When}}"
    clash: "⚠️ 与 {{.Events}} 冲突"
    unchecked: "没能查看日历，不知道是否冲突。"
    added: "已在日历里。"
  words:
    mail: "邮件|邮箱|收件箱|来信|那封|这封|封信"
    unread: "未读|没读|没看|新邮件"
    opened: "已读|读过|看过"
    recent: "最近|最新|所有邮件|全部邮件"
    important: "重要|要紧|紧急|急事|着急|要回|需要回复|需要我回|要处理|需要处理|待回复"
    invitations: "邀请|邀约|约我"
    searching: "搜|搜索|查找|找"
    listing: "总结|汇总|整理|列出|列|哪些|哪封|几封|多少|有人|谁|没|检查|查看|查收|展开|下载|原文|发我|给|听|怎么|在|处理完|不要|类|和|如果|要是"
    all: "全部|所有|都|全都|统统"
    promotions: "广告|推广|促销|营销|垃圾邮件"
    notices: "通知"
    marking: "标记为|标记成|标记|标为|标成|标|设为|设成|改成|改回|移到|放到|扔进|取消|去掉|加"
    do_delete: "删除|删掉|删|垃圾箱|清理|清掉|扔掉"
    do_archive: "归档|存档"
    do_unflag: "取消星标|去掉星标|的星标|取消标星|取消红旗"
    do_flag: "星标|标星|标个星|加星|红旗|插个红旗|为重要|成重要"
    do_unread: "为未读|成未读|回未读|标未读|标记未读"
    do_read: "已读"
    thread: "回复|答复|转发"
    selling: "优惠|促销|特惠|特价|折扣|秒杀|限时|大促|领券|红包|福利|上新|新品|包邮|会员日|钜惠"
    urgent: "紧急|加急|尽快|十万火急|逾期|异常登录|扣款失败|最后通知"
    request: "请你|请您|请在|请于|请把|请将|请尽快|请确认|请回复|请提供|请提交|请填写|请审|请帮|烦请|麻烦|记得|务必|别忘|帮我|需要你|需要您|能否|能不能"
    question: "吗|是否|可否|盼复|等你回复|告诉我|什么时候"
    courtesy: "请查收|请知悉|请勿回复|如有疑问|如有问题|退订|请忽略"
    informing: "请知悉|供参考|无需回复|不用回|请勿回复|特此通知|周知"
    meeting: "会议|开会|例会|周会|评审会|讨论会|开个会|参会|邀请|参加|出席|面试|见面|碰一下|聚餐|吃饭|通话|研讨|讲座|约"
    called_off: "取消|纪要"
list_emails:
  label: "查邮件"
  example: "有什么重要邮件吗"
  words: "邮件|邮箱"
  none: "{{if .Unread}}没有未读邮件。{{else}}收件箱是空的。{{end}}"
  none_for: "收件箱里没有符合“{{.Terms}}”的{{if .Unread}}未读{{end}}邮件。我搜的是发件人和主题。"
  found: {other: "{{if .Terms}}符合“{{.Terms}}”的{{end}}邮件共 {{.Count}} 封："}
  closest: "没有完全符合的，最接近的是："
  newest: "以上是最新的 {{.Shown}} 封。"
  unread: "{{if .Terms}}“{{.Terms}}”{{end}}未读 {{.Total}} 封：{{.Parts}}。"
  unread_newest: "{{if .Terms}}“{{.Terms}}”{{end}}未读 {{.Total}} 封。最新的 {{.Covered}} 封里：{{.Parts}}。"
  rest: "{{if .More}}还有 {{end}}{{.Left}} 封，来自 {{.Senders}}"
  skimmed: "这 {{.Covered}} 封里我读了 {{.Shown}} 封的正文，其余按发件人和主题分类。"
  bad_time: "可以按某一天或几天来找，比如昨天、最近三天。"
  measure:
    arrives:
      words: "新邮件|的邮件|来邮件|发邮件给我|给我发邮件|收到邮件|回邮件"
      label: "有新邮件"
    matters:
      words: "重要邮件|紧急邮件|重要的|要紧的|紧急的"
      label: "有要紧的邮件"
read_email:
  label: "读邮件"
  ask: {which: "哪一封？"}
  empty: "（没有正文）"
  long: "全文在 mail.txt 里。"
  many_files: "共 {{.Total}} 个附件，这里是前 {{.Limit}} 个。"
tidy_emails:
  label: "归档、删除或标记邮件"
  confirm: "要改动邮箱吗？"
  ask: {action: "是归档、删除、加星标，还是标为已读？", which: "哪一封？"}
  none: "收件箱里没有符合的邮件。"
  others: "……还有 {{.Left}} 封"
  limit: "我一次看 {{.Limit}} 封，更早的请再说一次。"
  preview:
    archive: "归档 {{.Mails}}"
    delete: "把 {{.Mails}}移到已删除"
    read: "把 {{.Mails}}标为已读"
    unread: "把 {{.Mails}}标为未读"
    flag: "给 {{.Mails}}加星标"
    unflag: "取消 {{.Mails}}的星标"
  done:
    archive: "已归档 {{.Mails}}。"
    delete: "已把 {{.Mails}}移到已删除。"
    read: "已把 {{.Mails}}标为已读。"
    unread: "已把 {{.Mails}}标为未读。"
    flag: "已给 {{.Mails}}加星标。"
    unflag: "已取消 {{.Mails}}的星标。"
