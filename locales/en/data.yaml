sheet:
  locked: "The file has a password, or is in the old xls format. Save it without one, as xlsx or CSV."
  not_table: "This is not a table that I can read. Send a CSV, TSV or xlsx file; unpack a ZIP first."
  too_big: "The table is too big: I read up to {{.Rows}} rows, {{.Columns}} columns and {{.Cells}} cells. Split it into smaller ones."
settings:
  databases: "{{.Where}}: under databases, write a line for each: its name, a colon, and a SQLite file or a postgres:// URL."
  bad:
    database: "{{.Key}} ({{.Where}}) must be a SQLite file or a postgres:// URL. Percent-encode special characters in a password."
table:
  empty: "The file holds no rows of data."
  too_wide: "Line {{.Line}} has {{.Cells}} cells, but the header has {{.Columns}}. A value there may hold the separator: put it in quotes, or send the file as xlsx."
  skipped:
    one: "Left out line {{.Line}}: a total or a remark."
    other: "Left out {{.Count}} totals or remarks, from line {{.Line}} on."
  unread:
    one: "Left out “{{.Value}}” in {{.Column}} (line {{.Line}}): it is unlike the rest of the column."
    other: "Left out {{.Count}} values that are unlike the rest of {{.Column}}, such as “{{.Value}}” on line {{.Line}}."
  mixed_units: "{{.Column}} mixes {{.First}} and {{.Second}}, so I do not calculate with it. Put the currency in a column of its own."
  doubt:
    number: "In {{.Column}}, “{{.Value}}” (line {{.Line}}) can be read in two ways. Does the file use a decimal point or a decimal comma?"
    date: "In {{.Column}}, “{{.Value}}” (line {{.Line}}) can be read in two ways. Is it month first or day first?"
