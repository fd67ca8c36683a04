- name: apart-ran-out-en
  lang: en
  turns:
    - {say: "we're out of dish soap and tin foil, stick them on the shopping list"}
    - {say: "show shopping list pls", says: [dish soap, tin foil]}
- name: apart-todo-en
  lang: en
  turns:
    - {say: "todo: descale the coffee machine"}
    - {say: /todo, says: [descale the coffee machine]}
- name: apart-done-en
  lang: en
  turns:
    - {say: "/todo book the MOT"}
    - {say: "/todo clear the gutters"}
    - {say: "gutters done finally"}
    - {say: /todo, says: [MOT], never: [gutters]}
- name: apart-remove-en
  lang: en
  turns:
    - {say: "/todo paint the fence"}
    - {say: "/todo order new glasses"}
    - {say: "take the fence off my todo list, not happening"}
    - {say: /todo, says: [glasses], never: [fence]}
- name: apart-named-en
  lang: en
  turns:
    - {say: "Please put sun cream, adaptor and passport on my Crete list"}
    - {say: "oh and flip flops"}
    - {say: "whats on the crete list so far", says: [sun cream, adaptor, passport, flip flops]}
- name: apart-ran-out-zh
  lang: zh
  turns:
    - {say: "家里生抽和抽纸都没了 记到购物清单"}
    - {say: "购物清单发我瞅瞅", says: [生抽, 抽纸]}
- name: apart-todo-zh
  lang: zh
  turns:
    - {say: "加个todo 给空调换滤网"}
    - {say: /todo, says: [给空调换滤网]}
- name: apart-done-zh
  lang: zh
  turns:
    - {say: "/todo 预约体检"}
    - {say: "/todo 修纱窗"}
    - {say: "纱窗修好啦"}
    - {say: /todo, says: [体检], never: [纱窗]}
- name: apart-remove-zh
  lang: zh
  turns:
    - {say: "/todo 办健身卡"}
    - {say: "/todo 换驾照"}
    - {say: "健身卡不办了 从待办里去掉吧"}
    - {say: /todo, says: [驾照], never: [健身卡]}
- name: apart-named-zh
  lang: zh
  turns:
    - {say: "弄个露营清单，帐篷、防潮垫、头灯"}
    - {say: "还有驱蚊水"}
    - {say: "露营清单现在有啥", says: [帐篷, 防潮垫, 头灯, 驱蚊水]}
