# Model-labelled. A preference with an old_item changes the one said earlier; one with a question must be recalled by it.
preferences:
  - {item: 爵士, said: [说起音乐，我一直很喜欢爵士乐], question: 推荐点歌听听}
  - {item: 榴莲, said: [我最受不了榴莲的味道], question: 买点什么水果好}
  - {item: 东野圭吾, said: [最近迷上了东野圭吾的小说], question: 有什么书值得看}
  - {item: 靠窗, said: [坐飞机我一般都选靠窗的位置], question: 订机票选哪个座位}
  - {item: 花粉, said: [我对花粉过敏，春天特别难受], question: 周末去公园合适吗}
  - {item: 羽毛球, said: [我平时爱打羽毛球], question: what sport should I do this weekend}
  - {item: 科幻, said: [电影的话我偏爱科幻片], question: suggest a film for tonight}
  - {item: 猫, said: [家里养了两只猫], question: 出差时宠物怎么办}
  - {item: 会计, said: [我是做会计的], question: 我的职业有前途吗}
  - {item: 海边, said: [旅游我还是更喜欢去海边], question: 假期去哪儿玩}
  - {item: 牛奶, said: [我喝不了牛奶，一喝就拉肚子], question: 早餐喝什么}
  - {item: 钢琴, said: [我女儿很喜欢弹钢琴], question: 给孩子买什么礼物}
  - {item: 早起, said: [我这人特别讨厌早起], question: 早上六点的会行吗}
  - {item: 普洱, said: [普洱是我的最爱], question: 想买点茶叶}
  - {item: 恐怖片, said: [恐怖片我是真看不了], question: 今晚看什么电影}
  - {item: 吉他, said: [我对吉他挺感兴趣的], question: 想学一门乐器}
  - {item: 咖啡, old_item: 咖啡, earlier: [我很喜欢喝咖啡], said: [我现在不喜欢喝咖啡了]}
  - {item: 游泳, old_item: 跑步, earlier: [我喜欢跑步], said: [以前喜欢跑步，现在更喜欢游泳]}
  - {item: 辣, old_item: 辣, earlier: [我不吃辣], said: [我现在爱吃辣了]}
  - {item: 蓝色, old_item: 红色, earlier: [我最喜欢的颜色是红色], said: [我最喜欢的颜色是蓝色]}
  - {item: 腾讯, old_item: 华为, earlier: [我在华为工作], said: [我换工作了，现在在腾讯上班]}
  - {old_item: 周杰伦, earlier: [我超爱周杰伦], said: [周杰伦我已经不爱听了]}
  - {old_item: 素, earlier: [我吃素], said: [我不再吃素了]}
  - {old_item: 钓鱼, earlier: [我爱钓鱼], said: [我对钓鱼没兴趣了]}
small_talk: [谢谢啦, 我在地铁上, 我今天好累, 要是我吃素会怎么样, 我喜欢你这个回答, 你喜欢猫吗, 我不吃了, 我今天不想吃饭, 我觉得有道理,
  他说我喜欢熬夜, 把“我爱北京”翻译成英文, 我在菜市场, 我刚吃完饭, 我有个问题, 我是说明天, 提醒我告诉医生我对头孢过敏,
  我喜欢什么来着, 哈哈我爱死你了, 我有点头疼, 我叫了个外卖, 今晚我不喝酒, 我想知道花生过敏的症状, 假如我住在月球上, 我是不是很笨]
