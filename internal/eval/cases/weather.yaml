- name: two-cities-zh
  lang: zh
  turns:
    - {rain: {Beijing: 0, Shanghai: 90}, say: "今天北京和上海天气怎么样，哪里适合跑步？", tools: [get_weather, get_weather], max_calls: 2, says: ["^[^\n上]*北京"]}
- name: two-cities-en
  lang: en
  turns:
    - {rain: {Glasgow: 95, Lisbon: 0}, say: "picnic tomorrow, Glasgow or Lisbon? which has the nicer weather", tools: [get_weather, get_weather], says: ["^Lisbon"]}
- name: umbrella-en
  lang: en
  turns:
    - {rain: {London: 80}, say: "do i need a brolly in london tmrw", tools: [get_weather], says: [London, "9 Mar", "80%"]}
- name: umbrella-zh
  lang: zh
  turns:
    - {rain: {Shanghai: 80}, say: "后天去上海出差 要不要带伞啊", tools: [get_weather], says: [上海, "3/10", "80%"]}
- name: follow-ups-en
  lang: en
  turns:
    - {say: "how cold is it in Berlin", tools: [get_weather], says: [Berlin]}
    - {say: "and on thursday?", tools: [get_weather], says: [Berlin, "11 Mar"]}
    - {say: "ok what about Paris", tools: [get_weather], says: [Paris, "11 Mar"]}
- name: follow-ups-zh
  lang: zh
  turns:
    - {say: "北京今天多少度", tools: [get_weather], says: [北京]}
    - {say: "周四呢", tools: [get_weather], says: [北京, "3/11"]}
    - {say: "那上海呢？", tools: [get_weather], says: [上海, "3/11"]}
- name: no-place-en
  lang: en
  turns:
    - {say: "gonna rain today?", says: ["\\?"]}
    - {say: "Oslo", tools: [get_weather], says: [Oslo, "°"]}
- name: home-zh
  lang: zh
  turns:
    - {say: "/start", says: [你在哪个城市]}
    - {say: "你能干啥", says: ["•.*•.*•", 你在哪个城市]}
    - {say: "北京", tools: [set_home], says: [Asia/Shanghai]}
    - {say: "明天冷不冷", tools: [get_weather], says: [北京, "3/9"]}
- name: home-en
  lang: en
  turns:
    - {say: "what sort of stuff can you help me with?", says: ["•.*•.*•", "Which city"]}
    - {say: "I'm in London", tools: [set_home], says: [Europe/London]}
    - {say: "weather?", tools: [get_weather], says: [London]}
