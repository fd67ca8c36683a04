- name: groceries-en
  lang: en
  turns:
    - {say: "could you chuck pears, cheddar and crackers on the grocery list for me", tools: [add_to_list], says: ["shopping list: pears, cheddar, crackers"]}
    - {say: "did we already put cheddar on the list?", tools: [show_list], says: ["^Yes"]}
    - {say: "ok I've just bought the crackers", tools: [tick_off], says: [crackers, "2 left"]}
    - {say: "heading to the store, what am I getting?", tools: [show_list], says: [pears], never: [crackers]}
    - {tap: "✓ 1", says: ["Ticked off.*pears", "1. cheddar"]}
- name: groceries-zh
  lang: zh
  turns:
    - {say: "麻烦在购物清单上写上梨、奶酪和饼干", tools: [add_to_list], says: ["购物清单：梨、奶酪、饼干"]}
    - {say: "单子上有奶酪没", tools: [show_list], says: ["^有"]}
    - {say: "饼干我已经买到了", tools: [tick_off], says: [饼干, "还剩 2"]}
    - {say: "我在菜市场，还得买点啥", tools: [show_list], says: [梨], never: [饼干]}
- name: tasks-en
  lang: en
  turns:
    - {say: "jot down email the landlord about Friday on my task list", tools: [add_to_list], says: ["to-do list: email the landlord about Friday"]}
    - {say: "/todo repot the fern", max_calls: 0, says: [repot the fern]}
    - {say: "where am I with my to-dos", tools: [show_list], says: ["2. repot the fern"]}
    - {say: "the 2nd one's finished", tools: [tick_off], says: [repot the fern]}
    - {tap: Undo, says: [Undone]}
- name: tasks-zh
  lang: zh
  turns:
    - {say: "给房东回邮件和交物业费，都记进待办", tools: [add_to_list], says: [待办清单, 交物业费]}
    - {say: "待办里头现在都有些啥", tools: [show_list], says: [房东]}
    - {say: "物业费交完了，勾了吧", tools: [tick_off], says: ["划掉.*物业费"]}
- name: named-en
  lang: en
  turns:
    - {say: "create a ski trip list with wool socks, thin socks and goggles", tools: [add_to_list], says: ["ski trip list"]}
    - {say: "lose the socks from the ski trip list", tools: [remove_from_list], says: [Which]}
    - {tap: thin, says: ["Removed.*thin socks"]}
    - {say: "trip's over, wipe out the ski trip list", tools: [remove_from_list], says: [Nothing is left]}
- name: named-zh
  lang: zh
  turns:
    - {say: "将《活着》和《边城》存到我的书单", tools: [add_to_list], says: ["书单：《活着》、《边城》"]}
    - {say: "边城也放到书单里", says: [已经有]}
    - {say: "书单里那本活着不要了", tools: [remove_from_list], says: ["删除：《活着》"]}
- name: shared-en
  lang: en
  turns:
    - {say: "include a ring on my gift list", says: ["gift list: a ring"]}
    - {say: "printer toner needs to go on our shopping list", channel: true, tools: [add_to_list], says: ["shopping list: printer toner"]}
    - {say: "what lists have we got", channel: true, guest: true, says: [printer toner], never: [gift, ring]}
- name: not-a-list-en
  lang: en
  turns:
    - {say: "remind me at 5pm to check the shopping list", tools: [set_reminder]}
  end: {schedules: ["17:00 ;  ; check the shopping list$"]}
- name: not-a-list-zh
  lang: zh
  turns:
    - {say: "下午5点提醒我买酱油", tools: [set_reminder]}
  end: {schedules: ["17:00 ;  ; 买酱油$"]}
