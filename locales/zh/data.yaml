sheet:
  locked: "文件有密码，或是旧的 xls 格式。请去掉密码，另存为 xlsx 或 CSV。"
  not_table: "这不是我能读的表格。请发 CSV、TSV 或 xlsx 文件；ZIP 要先解压。"
  too_big: "表格太大：最多读 {{.Rows}} 行、{{.Columns}} 列、{{.Cells}} 个单元格。请拆成几份。"
