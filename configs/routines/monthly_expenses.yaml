name: monthly_expenses
description: Make the whole report on a month's spending, with a comparison and double charges, and mail it if asked.
like: summarize_bill
params:
  - {name: request, kind: message, optional: true, help: "the month, if the user names one"}
  - {name: file, kind: file, list: true, optional: true, help: "the bill files; leave out for those last given"}
  - {name: to, kind: address, optional: true, help: "who gets it by mail, only if the user says so"}
steps:
  - id: month
    label: monthly_expenses.sum
    tool: summarize_bill
    args: {part: overview, request: "${request}", file: "${file}"}
  - id: before
    label: monthly_expenses.compare
    tool: summarize_bill
    if: month.files
    args: {part: compare}
    optional: true
    quiet: true
  - id: twice
    label: monthly_expenses.twice
    tool: summarize_bill
    if: month.files
    after: before
    args: {part: twice, request: "${request}"}
    optional: true
    quiet: true
  - id: findings
    tool: say
    args:
      text: |
        ${before.text}${before.error}

        ${split(twice.text, "\n\n")[0]}${twice.error}
  - label: monthly_expenses.mail
    tool: send_email
    if: len(month.files) > 0 && (to != "" || request matches t("monthly_expenses.by_mail"))
    args:
      to: '${to != "" ? to : me.address}'
      subject: ${t("monthly_expenses.subject")}
      body: "${month.text}\n\n${findings.text}"
      files: ${month.files}
