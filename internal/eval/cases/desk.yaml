- name: desk-landlord-en
  lang: en
  turns:
    - {say: "ugh the sink is leaking again. can u email repairs@example.org and tell them the kitchen tap is dripping"}
    - {tap: Send}
  end: {mails: ["^repairs@example.org ; .* ; .*tap is dripping"]}
- name: desk-let-know-en
  lang: en
  turns:
    - inbox: &en
        - {from: "Nadia Karim <nadia@example.org>", subject: "Venue for the offsite", body: "Can you confirm the lake house by Friday?", date: 2027-03-08T09:10:00+08:00}
        - {from: "City Power <billing@power.example>", subject: "Your electricity invoice", body: "Amount due: 84.20 by 20 March.", date: 2027-03-08T08:00:00+08:00}
        - {from: "Greg Olsen <greg@example.net>", subject: "Tennis on Saturday", body: "Court 3 at ten, are you in?", date: 2027-03-07T18:00:00+08:00}
        - {from: "SkyAir <trips@skyair.example>", subject: "Flight confirmation", body: "Booking code QX7P2. Departs 14:35.", date: 2027-03-05T12:00:00+08:00}
      say: "let greg know by email i cant make it this week"
    - {tap: Send}
  end: {mails: ["^greg@example.net ; .* ; .*make it"]}
- name: desk-heard-back-en
  lang: en
  turns:
    - {inbox: *en, say: "has nadia gotten back to me yet", says: [offsite], never: [Tennis]}
    - {say: "ok tell her the lake house is confirmed"}
    - {tap: Send}
  end: {mails: ["^nadia@example.org ; .* ; .*lake house is confirmed"]}
- name: desk-dig-up-en
  lang: en
  turns:
    - {inbox: *en, say: "im at the airport, dig up my flight confirmation email pls", says: [Flight confirmation], never: [Tennis]}
- name: desk-what-wants-en
  lang: en
  turns:
    - {inbox: *en, say: "any new emials", says: [Nadia, Greg]}
    - {say: "what does greg want", says: [Court 3]}
    - {say: "reply: count me in for that"}
    - {tap: Send}
  end: {mails: ["^greg@example.net ; Re: Tennis.* ; count me in"]}
- name: desk-amount-en
  lang: en
  turns:
    - {inbox: *en, say: "open the electricity one in my inbox, need to see how much i owe", says: ["84.20"]}
- name: desk-pass-on-en
  lang: en
  turns:
    - {inbox: *en, say: "my accountant needs that electricity invoice, forward it to books@example.org thx"}
    - {tap: Send}
  end: {mails: ["^books@example.org ; Fwd: Your electricity"]}
- name: desk-get-back-en
  lang: en
  turns:
    - {inbox: *en, say: "get back to Nadia about the venue and say friday works for me"}
    - {tap: Send}
  end: {mails: ["^nadia@example.org ; .* ; friday works"]}
- name: desk-new-address-en
  lang: en
  turns:
    - {say: "my dentist changed emails, its front@smile.example now", tools: [save_contact]}
    - {say: "whats the dentists email again", says: [front@smile.example]}
- name: desk-match-en
  lang: en
  turns:
    - {search: {for: arsenal, results: &hit [{title: "Top result", snippet: "What was sought.", url: "https://hit.example/1"}]}, say: "missed the game last night, did arsenal win", says: [hit.example]}
- name: desk-hours-en
  lang: en
  turns:
    - {search: {for: ikea, results: *hit}, say: "what time does ikea close on sundays", says: [hit.example]}
    - {search: {for: costco, results: *hit}, say: "and costco?", says: [hit.example]}
- name: desk-shopping-en
  lang: en
  turns:
    - {search: {for: vacuum, results: *hit}, say: "thinking of getting a robot vacuum, which ones are good under 300", says: [hit.example]}
- name: desk-site-down-en
  lang: en
  turns:
    - {sites: {shop.example: ""}, say: "customers say shop.example wont load, is it just them", says: ["503"]}
- name: desk-jot-en
  lang: en
  turns:
    - {say: "make me a file ideas.md with rooftop cinema night in it", says: [ideas.md, rooftop cinema night]}
    - {tap: Save}
    - {say: "what did i put in ideas.md", says: [rooftop]}
    - {say: "get rid of that file", says: [ideas.md], tools: [delete_file]}
- name: desk-sheet-en
  lang: en
  turns:
    - {attach: {sales.csv: &sales "Region,Rep,Amount\nNorth,Ann,120\nSouth,Bo,300\nNorth,Cy,90\nEast,Di,50\n"}, say: "boss wants totals per region from this", says: ["210", "300"]}
    - {say: "whos got the highest amount", says: [Bo]}
- name: desk-lease-en
  lang: en
  turns:
    - {attach: {lease.txt: "The rent is 950 a month.\n\nPets are allowed with a deposit of 200.\n\nNotice is two months."}, say: "keep this for later"}
    - {wait: 24h, say: "how much notice do i have to give according to my lease", says: [two months]}
- name: desk-sick-zh
  lang: zh
  turns:
    - {say: "今天发烧了去不了公司 帮我邮件跟 boss@example.cn 说一声我请一天病假"}
    - {tap: 发送}
  end: {mails: ["^boss@example.cn ; .* ; .*病假"]}
- name: desk-mixed-zh
  lang: zh
  turns:
    - inbox: &zh
        - {from: "陈晨 <chen@example.cn>", subject: "团建地点", body: "周五前能定下来去不去莫干山吗？", date: 2027-03-08T09:10:00+08:00}
        - {from: "招商银行 <bill@bank.example>", subject: "信用卡账单", body: "本期应还 3280 元，还款日 3 月 20 日。", date: 2027-03-08T08:00:00+08:00}
        - {from: "刘洋 <liu@example.cn>", subject: "合同修改意见", body: "第三条的付款期限能改成 60 天吗？", date: 2027-03-07T18:00:00+08:00}
        - {from: "携程 <trip@trip.example>", subject: "酒店预订成功", body: "确认号 88213，14 点后入住。", date: 2027-03-05T12:00:00+08:00}
      say: "发个email给刘洋 ppt我放共享盘了"
    - {tap: 发送}
  end: {mails: ["^liu@example.cn ; .* ; ppt我放共享盘了"]}
- name: desk-body-asked-zh
  lang: zh
  turns:
    - {say: "我想发封邮件", mails: 0}
    - {say: "发给 sun@example.cn"}
    - {say: "样品明天寄出"}
    - {tap: 发送}
  end: {mails: ["^sun@example.cn ; .* ; 样品明天寄出"]}
- name: desk-heard-back-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "刘洋那边回我邮件了没啊", says: [合同], never: [团建]}
    - {say: "跟他说60天可以"}
    - {tap: 发送}
  end: {mails: ["^liu@example.cn ; .* ; 60天可以"]}
- name: desk-dig-up-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "到前台了 快帮我翻下邮箱里订酒店那封", says: [酒店预订成功], never: [团建]}
- name: desk-what-wants-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "刚开完会 邮箱有动静吗", says: [陈晨, 刘洋]}
    - {say: "陈晨说啥了", says: [莫干山]}
    - {say: "回她 去的 算我一个"}
    - {tap: 发送}
  end: {mails: ["^chen@example.cn ; Re: 团建地点 ; 去的.*算我一个"]}
- name: desk-amount-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "招行发的账单邮件里写的要还多少", says: ["3280"]}
- name: desk-pass-on-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "法务要看 把刘洋那封合同的转给 legal@example.cn 吧"}
    - {tap: 发送}
  end: {mails: ["^legal@example.cn ; Fwd: 合同修改意见"]}
- name: desk-get-back-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "团建那封邮件帮我答复下我这次不参加了"}
    - {tap: 发送}
  end: {mails: ["^chen@example.cn ; Re: 团建地点 ; 我这次不参加了"]}
- name: desk-new-address-zh
  lang: zh
  turns:
    - {say: "房东换邮箱了 现在是 fd@example.cn 你存下", tools: [save_contact]}
    - {say: "房东的email给我一下", says: [fd@example.cn]}
- name: desk-match-zh
  lang: zh
  turns:
    - {search: {for: 国足, results: *hit}, say: "昨晚睡着了没看 国足踢得咋样", says: [hit.example]}
- name: desk-hours-zh
  lang: zh
  turns:
    - {search: {for: 故宫, results: *hit}, say: "故宫周一开不开门", says: [hit.example]}
    - {search: {for: 颐和园, results: *hit}, say: "那颐和园呢", says: [hit.example]}
- name: desk-shopping-zh
  lang: zh
  turns:
    - {search: {for: 洗碗机, results: *hit}, say: "家里想装个洗碗机 三千以内哪款口碑好", says: [hit.example]}
- name: desk-site-down-zh
  lang: zh
  turns:
    - {sites: {shop.example: ""}, say: "客户说 shop.example 进不去 你那边试试", says: ["503"]}
- name: desk-jot-zh
  lang: zh
  turns:
    - {say: "弄个文件叫点子.md 里面写上天台放电影", says: [点子.md, 天台放电影]}
    - {tap: 保存}
    - {say: "点子.md里我写了啥来着", says: [天台]}
    - {say: "这个文件不要了", says: [点子.md], tools: [delete_file]}
- name: desk-sheet-zh
  lang: zh
  turns:
    - {attach: {销售.csv: "区域,销售员,金额\n华北,小安,120\n华南,小波,300\n华北,小崔,90\n华东,小丁,50\n"}, say: "老板要各区域的合计 帮忙弄下", says: ["210", "300"]}
    - {say: "谁的金额最高", says: [小波]}
- name: desk-lease-zh
  lang: zh
  turns:
    - {attach: {租房合同.txt: "月租金 4500 元。\n\n可以养宠物，另收押金 1000 元。\n\n退租须提前两个月通知。"}, say: "这个先存着"}
    - {wait: 24h, say: "我那份租房合同退租要提前多久说", says: [两个月]}
- name: desk-more-terse-en
  lang: en
  turns:
    - {inbox: *en, say: "mail nadia budget approved go ahead"}
    - {tap: Send}
  end: {mails: ["^nadia@example.org ; .* ; budget approved"]}
- name: desk-more-catch-up-en
  lang: en
  turns:
    - {inbox: *en, say: "havent looked at my mail since friday whats there", says: [Nadia, Greg]}
    - {say: "show me the tennis one", says: [Court 3]}
    - {say: "say sorry im away this weekend"}
    - {tap: Send}
  end: {mails: ["^greg@example.net ; Re: .* ; sorry im away"]}
- name: desk-more-code-en
  lang: en
  turns:
    - {inbox: *en, say: "whats my booking code, skyair emailed it last week", says: [QX7P2]}
- name: desk-more-onward-en
  lang: en
  turns:
    - {inbox: *en, say: "send greg the flight confirmation email"}
    - {tap: Send}
  end: {mails: ["^greg@example.net ; Fwd: Flight"]}
- name: desk-more-answer-en
  lang: en
  turns:
    - {inbox: *en, say: "reply to gregs email yes im in"}
    - {tap: Send}
  end: {mails: ["^greg@example.net ; Re: .* ; yes im in"]}
- name: desk-more-contact-en
  lang: en
  turns:
    - {say: "pls save lena@example.org, thats my sister Lena", tools: [save_contact]}
    - {say: "email lena happy birthday!!", says: [lena@example.org, happy birthday]}
- name: desk-more-barber-en
  lang: en
  turns:
    - {search: {for: barber, results: *hit}, say: "need a haircut, decent barber around camden?", says: [hit.example]}
- name: desk-more-page-en
  lang: en
  turns:
    - {sites: {gym.example: "<title>Hours</title><p>We open at 6:30 on weekdays.</p>"}, say: "can u open gym.example/hours for me", says: ["6:30"]}
- name: desk-more-sites-en
  lang: en
  turns:
    - {sites: {a.example: "<p>ok</p>", b.example: ""}, say: "quick sanity check on a.example and b.example pls", says: ["503"]}
- name: desk-more-table-en
  lang: en
  turns:
    - {attach: {sales.csv: *sales}, say: "how much did north sell altogether", says: ["210"]}
    - {say: "and south?", says: ["300"]}
- name: desk-more-file-en
  lang: en
  turns:
    - {say: "save milk eggs and rice in a text file called shop.txt", says: [shop.txt, milk eggs and rice]}
    - {tap: Save}
    - {say: "lemme see shop.txt", says: [milk eggs]}
- name: desk-more-away-zh
  lang: zh
  turns:
    - {say: "你好，能帮我给 coach@example.cn 写个邮件吗，孩子感冒了这周训练不去了"}
    - {tap: 发送}
  end: {mails: ["^coach@example.cn ; .* ; 孩子感冒了"]}
- name: desk-more-terse-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "邮件陈晨 预算批了"}
    - {tap: 发送}
  end: {mails: ["^chen@example.cn ; .* ; 预算批了"]}
- name: desk-more-catch-up-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "周末没顾上看邮箱 都有些啥", says: [陈晨, 刘洋]}
    - {say: "合同那个打开", says: [付款期限]}
    - {say: "回复 最多45天"}
    - {tap: 发送}
  end: {mails: ["^liu@example.cn ; Re: .* ; 最多45天"]}
- name: desk-more-code-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "携程给我发的确认号是多少 邮件里有", says: ["88213"]}
- name: desk-more-onward-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "酒店预订的邮件发一份给陈晨"}
    - {tap: 发送}
  end: {mails: ["^chen@example.cn ; Fwd: 酒店"]}
- name: desk-more-answer-zh
  lang: zh
  turns:
    - {inbox: *zh, say: "给刘洋回个邮件吧 条款我们同意"}
    - {tap: 发送}
  end: {mails: ["^liu@example.cn ; Re: .* ; 条款我们同意"]}
- name: desk-more-contact-zh
  lang: zh
  turns:
    - {say: "存个邮箱 表姐 bj@example.cn", tools: [save_contact]}
    - {say: "给表姐发邮件祝她生日快乐", says: [bj@example.cn, 生日快乐]}
- name: desk-more-barber-zh
  lang: zh
  turns:
    - {search: {for: 理发, results: *hit}, say: "想剪个头 静安寺那块有靠谱的理发店没", says: [hit.example]}
- name: desk-more-page-zh
  lang: zh
  turns:
    - {sites: {gym.example: "<title>营业时间</title><p>工作日 6:30 开门。</p>"}, say: "gym.example/hours 帮我点进去看下", says: ["6:30"]}
- name: desk-more-sites-zh
  lang: zh
  turns:
    - {sites: {a.example: "<p>ok</p>", b.example: ""}, say: "a.example 和 b.example 都还正常吧", says: ["503"]}
- name: desk-more-table-zh
  lang: zh
  turns:
    - {attach: {销售.csv: "区域,销售员,金额\n华北,小安,120\n华南,小波,300\n华北,小崔,90\n"}, say: "华北一共卖了多少", says: ["210"]}
    - {say: "华南呢", says: ["300"]}
- name: desk-more-file-zh
  lang: zh
  turns:
    - {say: "牛奶鸡蛋大米 存到 采购.txt", says: [采购.txt, 牛奶鸡蛋大米]}
    - {tap: 保存}
    - {say: "采购.txt 瞅瞅", says: [牛奶鸡蛋]}
- name: desk-more-launch-zh
  lang: zh
  turns:
    - {search: {for: 五月天, results: *hit}, say: "五月天今年还来不来成都开演唱会", says: [hit.example]}
- name: desk-more-fee-zh
  lang: zh
  turns:
    - {search: {for: 山姆, results: *hit}, say: "山姆会员一年多少钱来着", says: [hit.example]}
