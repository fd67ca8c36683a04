- name: files-change-en
  lang: en
  turns:
    - {say: "pop this into a file called garden.txt: prune the roses in March", tools: [write_file], says: ["New file: garden.txt", prune the roses], max_calls: 0}
    - {tap: Save, says: [Saved garden.txt]}
    - {say: "also add sow the beans to garden.txt", tools: [write_file], says: ["Add to garden.txt", "\\+ sow the beans"]}
    - {tap: Save}
    - {say: "garden.txt should be renamed to allotment.txt", tools: [move_file], says: ["garden.txt → allotment.txt"], max_calls: 0}
    - {tap: Move}
    - {say: "so which files are you holding for me now?", tools: [list_files], says: [allotment.txt], never: [garden]}
    - {say: "allotment.txt is obsolete, please remove", tools: [delete_file], max_calls: 0}
    - {tap: Delete, says: [Deleted]}
    - {say: /undo, says: [allotment.txt is back]}
    - {say: "open allotment.txt and show it", tools: [read_file], says: ["prune the roses in March\\nsow the beans"], max_calls: 0}
    - {say: "I'd like allotment.txt sent to me", tools: [send_file], says: [allotment.txt], max_calls: 0}
    - {say: "open allotment.txt and show it", guest: true, says: [no file], never: [roses]}

- name: files-change-zh
  lang: zh
  turns:
    - {say: "帮我建一个花园.txt，内容是三月修剪月季", tools: [write_file], says: ["新文件：花园.txt", 三月修剪月季], max_calls: 0}
    - {tap: 保存, says: [已保存]}
    - {say: "再把四月种豆角追加到花园.txt", tools: [write_file], says: ["追加到 花园.txt", "\\+ 四月种豆角"]}
    - {tap: 保存}
    - {say: "花园.txt帮我挪进家务文件夹里吧", tools: [move_file], says: ["花园.txt → 家务/花园.txt"], max_calls: 0}
    - {tap: 移动}
    - {say: "我现在存着哪些文件呀", tools: [list_files], says: [家务/花园.txt]}
    - {say: "花园.txt没用了，删除吧", tools: [delete_file], max_calls: 0}
    - {tap: 删除, says: [已删除]}
    - {tap: 撤销, says: [已恢复]}
    - {say: "打开花园.txt给我瞧瞧", tools: [read_file], says: ["三月修剪月季\\n四月种豆角"], max_calls: 0}
    - {say: "花园.txt传一份给我", tools: [send_file], max_calls: 0}

- name: files-summary-en
  lang: en
  prose: true
  turns:
    - say: "could I get the highlights of this, summed up briefly?"
      attach:
        library.txt: |
          The town library will close for repairs from 3 May until the end of August. The roof has leaked for two winters, and damp has reached the local history room. The council has set aside 240,000 pounds for the work.

          While the building is shut, a mobile library will stand in the market square on Tuesdays and Saturdays. Books that are on loan need not be returned until September, and no fines will be charged. Children's story hours move to the school hall.

          When it opens again, the library will have a lift, a quiet study room and longer evening hours. Volunteers are wanted to help pack the shelves in April.
      tools: [read_file]
      says: ["library.txt, in short", "repair|clos", "covers"]
    - {say: "look through my files for the word volunteers", tools: [list_files], says: [library.txt, Volunteers are wanted]}

- name: files-summary-zh
  lang: zh
  prose: true
  turns:
    - say: "这份通知帮我概括下"
      attach:
        通知.txt: |
          区图书馆将于5月3日至8月底闭馆维修。屋顶已连续两个冬天漏水，地方文献室受潮严重。区政府为此安排了240万元专项资金。

          闭馆期间，流动图书车每周二和周六停在中心广场。读者已借的图书可以到9月再还，不收滞纳金。儿童故事会改在实验小学礼堂举行。

          重新开放后，图书馆将增设电梯和自习室，并延长晚间开放时间。现招募志愿者，在4月协助图书打包，有意者请到一楼服务台报名。
      tools: [read_file]
      says: ["通知.txt 的要点", "维修|闭馆", "涵盖"]
    - {say: "哪个文件包含志愿者", says: [通知.txt]}

- name: files-part-zh
  lang: zh
  turns:
    - {say: "新建 采购.txt，内容是牛奶、鸡蛋"}
    - {tap: 保存}
    - {say: "把采购.txt里的牛奶换成豆浆", tools: [write_file], says: ["\\+ 豆浆、鸡蛋"], max_calls: 0}
    - {tap: 保存}
    - {say: "采购.txt里的鸡蛋删掉", tools: [write_file], says: ["\\+ 豆浆"], max_calls: 0}
