check_sites:
  label: "Check if sites are up"
  example: "is example.org up?"
  ask:
    urls: "Which sites? Send their addresses, or a text or CSV file that lists them."
    file: "Which file lists the sites?"
  all_up: "All {{.Total}} sites are up."
  some_down:
    one: "{{.Count}} of {{.Total}} sites is down."
    other: "{{.Count}} of {{.Total}} sites are down."
  some_up:
    one: "{{.Count}} of {{.Total}} sites is up."
    other: "{{.Count}} of {{.Total}} sites are up."
  some_unchecked:
    one: "{{.Count}} site was not checked."
    other: "{{.Count}} sites were not checked."
  some_expiring:
    one: "{{.Count}} certificate expires soon."
    other: "{{.Count}} certificates expire soon."
  between: " "
  comma: ", "
  is_up: "{{.Site}} is up: {{.Detail}}"
  is_down: "{{.Site}} is down: {{.Detail}}"
  is_unchecked: "{{.Site}} was not checked: {{.Detail}}"
  about: "{{.Site}}: {{.Detail}}"
  answers_in: "{{.Site}} answers in {{.Value}} ms"
  latency: "{{.Value}} ms"
  status: "HTTP {{.Status}}"
  turned_away: "it answers, but won't let me in (HTTP {{.Status}})"
  expired: "certificate expired on {{.Date}}"
  expires_now: "certificate expires within a day"
  expires_in:
    one: "certificate expires in {{.Count}} day"
    other: "certificate expires in {{.Count}} days"
  valid_until: "Certificate valid until {{.Date}}"
  more:
    one: "…and {{.Count}} more problem in the report."
    other: "…and {{.Count}} more problems in the report."
  skipped:
    one: "Skipped {{.Count}} entry that is not a web address: “{{.First}}”."
    other: "Skipped {{.Count}} entries that are not web addresses, such as “{{.First}}”."
  get_report: "HTML report"
  report_title: "Site report, {{.Time}}"
  report_language: "en"
  state:
    up: "Up"
    down: "Down"
    unchecked: "Not checked"
  too_many:
    one: "The list has {{.Count}} site, and I check at most {{.Limit}} at once. Split it into several lists."
    other: "The list has {{.Count}} sites, and I check at most {{.Limit}} at once. Split it into several lists."
  none_in_file: "I found no web address in {{.Name}}. Which sites should I check?"
  no_file: "I don't have a file called {{.Name}}. Attach it to your message."
  large_file: "{{.Name}} is larger than {{.Limit}} MB. Send a list with just the addresses."
  not_text: "I can't read {{.Name}} as a list. Save it as text or CSV and send it again."
  report_words: "report|reports|html"
  url_columns: "url|urls|link|links|uri"
  site_columns: "site|sites|website|websites|address|addresses|domain|domains|host|hosts|hostname|endpoint|homepage"
  measure:
    down:
      words: "down|offline|unreachable|outage|crashes|crashed|dies|dead|breaks|broken|fails|not up|not working|not responding|not reachable|stops responding|stops working|uptime"
      opposite: "back up|is up|are up|comes up|online|recovers|reachable|works again|comes back"
      label: "a site is down"
      over: "{{.Subject}} is up again after {{.Duration}}."
    latency:
      words: "latency|response time|slow|slower|takes longer|ms|milliseconds"
      label: "the response time in ms"
    expiring:
      words: "certificate|certificates|cert|certs|ssl|tls"
      label: "a certificate has under 14 days left"
      over: "The certificate of {{.Subject}} was renewed after {{.Duration}}."
mail_site_report:
  label: "Email a site report"
  approve: "Send"
  confirm: "Check these sites and email the report?"
  ask:
    to: "Which email address should the report go to?"
    urls: "Which sites should the report cover? Send their addresses, or a text or CSV file that lists them."
    file: "Which file lists the sites?"
  preview:
    one: "From: {{.From}}\nTo: {{.To}}\nAn HTML report on {{.Count}} site:"
    other: "From: {{.From}}\nTo: {{.To}}\nAn HTML report on {{.Count}} sites:"
  more:
    one: "…and {{.Count}} more"
    other: "…and {{.Count}} more"
  subject: "Site report: {{.Headline}}"
  body: "{{.Card}}\n\nThe full report is attached."
  no_check: "Not sent. The check of the sites did not finish. Ask again in a moment."
