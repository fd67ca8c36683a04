- name: apart-washing-en
  lang: en
  turns:
    - {rain: {Bristol: 0}, say: "if its gonna rain in bristol wednesday tell me to bring the cushions in"}
    - {rain: {Bristol: 90}, wait: 60h, says: [cushions]}
- name: apart-price-en
  lang: en
  turns:
    - {sites: {store.example.com: "<h1>Kettle</h1><p class=price>$89.00</p>"}, say: "https://store.example.com/kettle lmk when this drops under $70"}
    - {wait: 2h, silent: true}
    - {sites: {store.example.com: "<h1>Kettle</h1><p class=price>$64.00</p>"}, wait: 3h, says: ["64"]}
  end: {schedules: ["^watch"]}
- name: apart-quilt-zh
  lang: zh
  turns:
    - {rain: {Nanjing: 0}, say: "周三南京如果有雨 叫我把被子收进来"}
    - {rain: {Nanjing: 90}, wait: 60h, says: [被子]}
- name: apart-site-zh
  lang: zh
  turns:
    - {sites: {blog.example.com: "<title>博客</title>正常"}, say: "blog.example.com 帮我看着点 打不开了马上跟我说"}
    - {wait: 1h, silent: true}
    - {sites: {blog.example.com: ""}, wait: 1h, says: [blog.example.com]}
  end: {schedules: ["^watch"]}
