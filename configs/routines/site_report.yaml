name: site_report
description: Check web sites, show the result, and then mail it as a report.
like: mail_site_report
unattended: mail_site_report
offered: me.address
params:
  - {name: to, kind: address, optional: true, help: "the recipients; leave it out for the user"}
  - {name: urls, kind: link, list: true, optional: true, help: "the sites' addresses"}
  - {name: file, kind: file, optional: true, help: "an attached list of addresses"}
steps:
  - id: sites
    label: site_report.check
    tool: check_sites
    args: {urls: "${urls}", file: "${file}", report: true}
  - label: site_report.mail
    tool: send_email
    args:
      to: '${to != "" ? to : me.address}'
      subject: ${t("site_report.subject", "Up", sites.data.up, "Down", sites.data.down)}
      body: ${sites.text}
      files: ${sites.files}
