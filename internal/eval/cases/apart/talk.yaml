- name: apart-thanks-en
  lang: en
  turns:
    - {say: "cheers thats brill", tools: [], says: ["\\w"], never: ["can[’']t do|did you mean|went wrong"]}
- name: apart-hello-en
  lang: en
  turns:
    - {say: "heyy hows it going", tools: [], says: ["\\w"], never: ["can[’']t do|did you mean|went wrong"]}
- name: apart-help-en
  lang: en
  turns:
    - {say: "new here, what r u actually good for", says: ["remind", "weather|rain"]}
- name: apart-author-en
  lang: en
  prose: true
  turns:
    - {say: "oliver twist, whos that by again", says: [Dickens]}
- name: apart-translate-en
  lang: en
  prose: true
  turns:
    - {say: "how do you say thank you in spanish", tools: [], says: [gracias]}
- name: apart-meaning-en
  lang: en
  prose: true
  turns:
    - {say: "what does frugal mean, short answer", tools: [], says: ["money|spend|econom|thrift|sav|wast|resource"]}
- name: apart-tired-en
  lang: en
  turns:
    - {say: "ugh what a day, im knackered", tools: [], says: ["\\w"], never: ["can[’']t do|did you mean|went wrong"]}
- name: apart-thanks-zh
  lang: zh
  turns:
    - {say: "好嘞 多谢多谢", tools: [], says: ["\\p{Han}"], never: ["做不了|你是想|出错"]}
- name: apart-hello-zh
  lang: zh
  turns:
    - {say: "哈喽 在不在呀", tools: [], says: ["\\p{Han}"], never: ["做不了|你是想|出错"]}
- name: apart-help-zh
  lang: zh
  turns:
    - {say: "第一次用 你都会些啥本事", says: ["提醒|喊我|叫我", "天气|雨"]}
- name: apart-author-zh
  lang: zh
  prose: true
  turns:
    - {say: "静夜思是谁写的", says: [李白]}
- name: apart-translate-zh
  lang: zh
  prose: true
  turns:
    - {say: "长颈鹿英语怎么说", tools: [], says: [giraffe]}
- name: apart-meaning-zh
  lang: zh
  prose: true
  turns:
    - {say: "一句话说说啥叫通货膨胀", tools: [], says: ["物价|价格|贬值|购买力"]}
- name: apart-tired-zh
  lang: zh
  turns:
    - {say: "唉 今天被领导说了一顿 好烦", tools: [], says: ["\\p{Han}"], never: ["做不了|你是想|出错"]}
