- name: apart-note-en
  lang: en
  turns:
    - {say: "make me a file wifi.txt with router is behind the tv in it"}
    - {tap: Save}
    - {say: "what files do i have with you", says: [wifi.txt]}
    - {say: "whats in wifi.txt", says: [behind the tv]}
- name: apart-document-en
  lang: en
  turns:
    - {attach: {warranty.md: "# Cover\nThe dishwasher is covered for 30 months from delivery.\n\n# Claims\nCall the service line and quote the serial number.\n"}, say: "how long am i covered for", says: [30 months]}
- name: apart-delete-en
  lang: en
  turns:
    - {say: '/tool write_file {"path":"old-cv.txt","content":"Barista, 2019"}'}
    - {tap: Save}
    - {say: "send me old-cv.txt real quick", says: ["<old-cv.txt>"]}
    - {say: "k now bin that file"}
    - {tap: Delete}
    - {say: /files cv, never: [old-cv]}
- name: apart-note-zh
  lang: zh
  turns:
    - {say: "存个文件叫 菜谱.txt 里面写 红烧肉先焯水"}
    - {tap: 保存}
    - {say: "菜谱.txt里写的啥", says: [先焯水]}
- name: apart-document-zh
  lang: zh
  turns:
    - {attach: {员工手册.md: "# 年假\n入职满一年的员工每年有12天年假。\n\n# 报销\n发票须在30日内提交。\n"}, say: "这个你先收着"}
    - {wait: 1h, say: "员工手册里年假是几天", says: ["12"]}
- name: apart-rename-zh
  lang: zh
  turns:
    - {say: '/tool write_file {"path":"草稿1.txt","content":"年终总结提纲"}'}
    - {tap: 保存}
    - {say: "草稿1.txt改个名 叫总结.txt"}
    - {tap: 移动}
    - {say: /files txt, says: [总结.txt], never: [草稿1]}
