sheet:
  locked: "文件有密码，或是旧的 xls 格式。请去掉密码，另存为 xlsx 或 CSV。"
  not_table: "这不是我能读的表格。请发 CSV、TSV 或 xlsx 文件；ZIP 要先解压。"
  too_big: "表格太大：最多读 {{.Rows}} 行、{{.Columns}} 列、{{.Cells}} 个单元格。请拆成几份。"
settings:
  databases: "{{.Where}}：databases 下每行写一个数据库：名字、冒号，再写 SQLite 文件或 postgres:// 地址。"
  bad:
    database: "{{.Key}}（{{.Where}}）必须是 SQLite 文件或 postgres:// 地址。密码里的特殊字符要用百分号编码。"
table:
  empty: "文件里没有数据行。"
  too_wide: "第 {{.Line}} 行有 {{.Cells}} 格，表头只有 {{.Columns}} 格。可能有值里带了分隔符：请给它加引号，或改发 xlsx。"
  skipped:
    other: "略过了 {{.Count}} 行合计或备注（从第 {{.Line}} 行起）。"
  unread:
    other: "“{{.Column}}”里有 {{.Count}} 个值和其余的不是一类，没有算，如第 {{.Line}} 行的“{{.Value}}”。"
  mixed_units: "“{{.Column}}”里 {{.First}} 和 {{.Second}} 混在一起，所以不参与计算。请把币种单独放一列。"
  doubt:
    number: "“{{.Column}}”第 {{.Line}} 行的“{{.Value}}”有两种读法。文件里是点作小数点，还是逗号作小数点？"
    date: "“{{.Column}}”第 {{.Line}} 行的“{{.Value}}”有两种读法。是月在前，还是日在前？"
