- name: umbrella-zh
  lang: zh
  now: "2027-03-08 07:43"
  turns:
    - {say: "我住在北京"}
    - {rain: {Beijing: 60}, say: "明天要是下雨提醒我带伞", tools: [set_watch], says: ["周二 3/9）07:00", "60%"]}
    - {wait: 23h, silent: true}
    - {wait: 1h, says: ["⏰ 带伞"]}
- name: umbrella-dry-en
  lang: en
  turns:
    - {rain: {Beijing: 70}, say: "If it rains in Beijing tomorrow, remind me to take an umbrella", tools: [set_watch], says: ["Tue 9 Mar\\) 07:00", take an umbrella]}
    - {rain: {Beijing: 0}, wait: 48h, silent: true}
- name: condition-last-en
  lang: en
  turns:
    - {say: "remind me to pack wellies if there's rain in Glasgow on thursday", tools: [set_watch], says: ["Thu 11 Mar 07:00", pack wellies]}
    - {rain: {Glasgow: 90}, wait: 72h, says: ["⏰ pack wellies"]}
- name: temperature-zh
  lang: zh
  turns:
    - {say: "上海气温超过三十度就告诉我", tools: [set_watch], says: ["高于 30"]}
  end: {schedules: ["^watch ; 2027-03-09 07:00"]}
- name: price-zh
  lang: zh
  turns:
    - {sites: {shop.example.com: "<h1>耳机</h1><p class=price>¥1,699</p>"}, say: "盯一下这个 https://shop.example.com/p/7 低于1500叫我", tools: [set_watch], says: ["1,699", "低于 1500"]}
    - {wait: 3h, silent: true}
    - {sites: {shop.example.com: "<h1>耳机</h1><p class=price>¥1,399</p>"}, wait: 1h, says: ["1,399"]}
    - {wait: 3h, silent: true}
  end: {schedules: ["^watch"]}
- name: site-en
  lang: en
  turns:
    - {sites: {example.org: ok, example.net: ok}, say: "keep checking example.org and example.net every 5 min and ping me if either is down", tools: [set_watch]}
    - {sites: {example.net: ""}, wait: 20m, says: [example.net], never: [example.org]}
    - {sites: {example.net: ok}, wait: 5m, says: ["up again after 20 min"]}
    - {say: "ok you can stop monitoring those", tools: [cancel_reminder]}
- name: check-now-en
  lang: en
  turns:
    - {sites: {example.org: ok, example.net: ""}, say: "are example.org and example.net alive?", tools: [check_sites], says: ["example.net.*503"]}
- name: check-now-zh
  lang: zh
  turns:
    - {sites: {example.org: ""}, say: "example.org 是不是打不开了", tools: [check_sites], says: ["503"]}
- name: page-en
  lang: en
  turns:
    - {sites: {example.org: "<title>Opening hours</title><p>We open at nine on Sundays.</p>"}, say: "pull up https://example.org/hours for me", tools: [fetch_page], says: [nine]}
- name: page-zh
  lang: zh
  turns:
    - {sites: {example.org: "<title>营业时间</title><p>周日九点开门。</p>"}, say: "https://example.org/hours 这上面写的啥", tools: [fetch_page], says: [九点]}
