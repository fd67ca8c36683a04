sheet:
  locked: "The file has a password, or is in the old xls format. Save it without one, as xlsx or CSV."
  not_table: "This is not a table that I can read. Send a CSV, TSV or xlsx file; unpack a ZIP first."
  too_big: "The table is too big: I read up to {{.Rows}} rows, {{.Columns}} columns and {{.Cells}} cells. Split it into smaller ones."
