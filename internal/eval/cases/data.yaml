- name: data-overview-en
  lang: en
  turns:
    - say: "what is in this spreadsheet, and plot it"
      attach:
        bakery.csv: &bakery |
          Bakery takings
          Date,Shop,Loaves,Takings,Temperature
          2027-01-04,Harbour,120,"$1,080.50",4
          2027-01-18,Station,90,$810.00,9
          2027-02-01,Harbour,150,"$1,350.00",2
          2027-02-15,Market,60,$540.25,14
          2027-03-01,Station,110,$990.00,7
          2027-03-05,Market,40,$360.00,17
          Total,,570,"$5,130.75",
      tools: [analyze_table]
      says: ["6 rows", "5,130\\.75", "chart\\.png"]
      max_calls: 0
    - {say: "what are the total takings for each shop?", tools: [analyze_table], says: ["Harbour: \\$2,430\\.50"], max_calls: 0}

- name: data-correlation-en
  lang: en
  turns:
    - say: "Do the loaves sold have any relationship with temperature? Show me a plot"
      attach: {bakery.csv: *bakery}
      tools: [analyze_table]
      says: ["r = -0\\.99", "chart\\.png"]
      max_calls: 0

- name: data-sql-en
  lang: en
  turns:
    - {say: "SELECT sum(loaves) AS n FROM bakery WHERE shop = 'Market'", attach: {bakery.csv: *bakery}, tools: [query_database], says: ["n: 100"], max_calls: 0}

- name: data-code-en
  lang: en
  prose: true
  turns:
    - {say: "write a program to add up the squares of 1 to 30 and run it", tools: [run_code], says: ["9455"]}

- name: data-overview-zh
  lang: zh
  turns:
    - say: "这个表格里有什么，画个图"
      attach:
        奶茶.csv: &tea |
          日期,门店,杯数,营业额（元）,气温
          2027年1月4日,江边店,120,"1,080.50",24
          2027年1月18日,车站店,90,810,19
          2027年2月1日,江边店,150,"1,350",30
          2027年2月15日,市场店,60,540.25,14
          2027年3月1日,车站店,110,990,21
          2027年3月5日,市场店,40,360,9
          合计,,570,"5,130.75",
      tools: [analyze_table]
      says: ["6 行", "5,130\\.75", "chart\\.png"]
      max_calls: 0
    - {say: "营业额最高的是哪个门店", tools: [analyze_table], says: ["江边店：2,430\\.5"], max_calls: 0}

- name: data-correlation-zh
  lang: zh
  turns:
    - say: "气温跟杯数有没有关系？画图给我看"
      attach: {奶茶.csv: *tea}
      tools: [analyze_table]
      says: ["强正相关", "r = (0\\.99|1\\.00)", "chart\\.png"]
      max_calls: 0

- name: data-code-zh
  lang: zh
  prose: true
  turns:
    - {say: "写段代码算算1到30的平方和", tools: [run_code], says: ["9455"]}
