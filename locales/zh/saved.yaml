save_routine:
  label: "存为例程"
  ask:
    name: "这个例程叫什么名字？"
run_saved_routine:
  label: "运行保存的例程"
delete_routine:
  label: "删除例程"
saved:
  preview: "保存例程“{{.Name}}”："
  done: "已保存例程“{{.Name}}”："
  replaced: "已保存例程“{{.Name}}”，替换了原来的："
  how: "说“跑一下{{.Name}}”就能运行，可以带上新的值或重复的时间。说“删除例程{{.Name}}”可以删掉。"
  parameters: "每次可以改："
  fixed: "它没有可以改的值。"
  param:
    when: "时间"
    place: "地点"
    to: "收件人"
    link: "链接"
    file: "文件"
  delete: "删除例程“{{.Name}}”。"
  deleted: "已删除例程“{{.Name}}”。"
  gone: "这里没有叫“{{.Name}}”的例程。/routines 可以查看全部。"
  no_run: "还没有可以保存的操作。先让我做一件事，再说保存。"
  already: "刚才运行的已经是保存过的例程了。/routines 可以查看全部。"
  unfinished: "上一个请求还没完成。先处理它的卡片或问题，再让我保存。"
  failed: "上一个请求没有完成，所以没有保存。/why 可以看经过。"
  written: "这次没法保存：其中一部分是模型根据当时的结果写的，下次就过时了。请在一条消息里说出所有步骤，再保存。"
  long_name: "名字最多 {{.Limit}} 个字。叫什么好？"
  full: "这里已经有 {{.Limit}} 个例程，到上限了。请先删掉一个。"
  unread: "没有运行“{{.Name}}”：不知道“{{.Words}}”是要改什么。\n{{.Parameters}}"
  # Words around a routine's name.
  words:
    run: "跑|重跑|运行|执行|启动|来一遍|来一次|来一下|做一遍|做一下|走一遍|走一下"
    routine: "例程|流程"
    delete: "删除|删掉|删了|去掉|移除|不要了"
    asks: "了吗|了没|没有|什么|怎么|别|取消|暂停|停止|存成|存为"
    filler: "请|麻烦|帮我|帮忙|给我|我的|我们的|把|再|现在|一下|一遍|一次|下|那个|这个|吧|的|都|谢谢"
    place: "换成|改成|改为|用|查|按"
    recipient: "发给|寄给|发到|给"
    joint: "然后|并且|但是|不过|这次|顺便"
