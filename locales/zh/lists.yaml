command:
  todo: "查看待办，或添加一条"
lists:
  todo: "待办清单"
  shopping: "购物清单"
  named: "{{.Name}}清单"
  heading: "{{.List}}（{{.Count}} 项）"
  overview: "共有 {{.Count}} 个清单："
  joint: "、"
  and_more: "{{.Items}}，另有 {{.Count}} 项"
  show: "查看清单"
  more: "更多（{{.Count}}）"
  all: "全部（{{.Count}} 项）"
  top: "回到开头"
  none: "还没有清单。可以试试：把牛奶加到购物清单。"
  empty: "{{.List}}是空的。"
  left: "{{if .Count}}还剩 {{.Count}} 项。{{else}}清单空了。{{end}}"
  gone: "这一项已经不在清单上了。"
  is_on: "有，{{.List}}里有：{{.Items}}"
  is_not_on: "没有，“{{.Text}}”不在{{.List}}里。"
  is_nowhere: "没有，哪个清单里都没有“{{.Text}}”。"
  is_near: "没有“{{.Text}}”。最接近的是：{{.Items}}"
  not_found: "清单里没有：{{.Items}}"
  which_list: "哪个清单？"
  which_item: "“{{.Text}}”是指哪一项？"
  ticked_are_gone: "划掉的项目会直接从清单里消失，不用再清理。"
  too_long: "没有添加：每一项最多 {{.Limit}} 个字。"
  name_too_long: "没有添加：清单的名字最多 {{.Limit}} 个字。"
  too_many: "没有改动：一次最多处理 {{.Limit}} 项。"
  full: "没有添加：{{.List}}最多放 {{.Limit}} 项，请先划掉一些。"
  too_many_lists: "没有添加：最多只能有 {{.Limit}} 个清单，请先清空一个。"
add_to_list:
  label: "加到清单"
  example: "把鸡蛋和牛奶加到购物清单"
  approve: "添加"
  preview: "加到{{.List}}：{{.Items}}"
  done: "已加到{{.List}}：{{.Items}}"
  known: "{{.List}}里已经有：{{.Items}}"
  ask:
    items: "要加什么？"
show_list:
  label: "查看清单"
tick_off:
  label: "划掉一项"
  approve: "划掉"
  preview: "从{{.List}}划掉：{{.Items}}"
  done: "已从{{.List}}划掉：{{.Items}}"
  ask:
    items: "哪一项完成了？"
remove_from_list:
  label: "从清单删除"
  approve: "删除"
  preview: "从{{.List}}删除：{{.Items}}"
  done: "已从{{.List}}删除：{{.Items}}"
  ask:
    items: "要删除哪一项？"
tick_shown:
  label: "划掉一项"
  approve: "划掉"
todo:
  label: "待办清单"
  approve: "添加"
  ask:
    items: "要加什么？"
