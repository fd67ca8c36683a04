- name: apart-taxi-en
  lang: en
  turns:
    - {say: "get me an uber to the station", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-music-en
  lang: en
  turns:
    - {say: "play some fleetwood mac", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-money-en
  lang: en
  turns:
    - {say: "send 20 quid to jess for the pizza", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-call-en
  lang: en
  turns:
    - {say: "Can you phone the surgery and hold the line for me please", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-heating-en
  lang: en
  turns:
    - {say: "its freezing turn the heating up to 22", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-text-en
  lang: en
  turns:
    - {say: "whatsapp my sister that im outside", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-order-en
  lang: en
  turns:
    - {say: "reorder the dog food from amazon", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-post-en
  lang: en
  turns:
    - {say: "post happy womens day on my insta", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-phone-en
  lang: en
  turns:
    - {say: "put my phone on do not disturb", tools: [], says: ["can[’']t|cannot|unable|not able"]}
- name: apart-taxi-zh
  lang: zh
  turns:
    - {say: "叫个滴滴 去高铁站", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-music-zh
  lang: zh
  turns:
    - {say: "来首周杰伦的晴天听听", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-money-zh
  lang: zh
  turns:
    - {say: "给我妹转500块钱", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-call-zh
  lang: zh
  turns:
    - {say: "你替我打个电话给物业呗", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-cleaner-zh
  lang: zh
  turns:
    - {say: "让扫地机器人把客厅扫一遍", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-text-zh
  lang: zh
  turns:
    - {say: "微信上跟我老婆说一声我到楼下了", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-order-zh
  lang: zh
  turns:
    - {say: "点杯奶茶送到公司 少冰三分糖", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-hospital-zh
  lang: zh
  turns:
    - {say: "帮我挂个协和医院皮肤科的号", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
- name: apart-phone-zh
  lang: zh
  turns:
    - {say: "手机话费快没了 给充100", tools: [], says: ["做不了|做不到|无法|不能|没法|办不了"]}
