name: inbox_digest
description: Go through the inbox, with what needs an answer, the invitations beside the calendar, and an offer to archive the rest.
like: list_emails
offered: me.mailbox
steps:
  - {id: mail, label: inbox_digest.sort, tool: list_emails}
  - id: days
    label: inbox_digest.days
    tool: check_calendar
    each: take(filter(mail.data.emails, .invitation != nil && .invitation.cancelled != true && .invitation.start >= me.today), 3)
    args:
      when: ${item.invitation.start[:10]}
    optional: true
    quiet: true
  - tool: say
    args:
      text: |
        ${map(days.items, t("inbox_digest.day", "Number", .item.number, "Text", .text))}

        ${any(mail.data.emails, .kind in ["notice", "promotion"]) ? t("inbox_digest.offer") : ""}
      buttons:
        - label: '${any(mail.data.emails, .kind in ["notice", "promotion"]) ? t("inbox_digest.archive") : ""}'
          tool: tidy_emails
          args: {action: archive, which: unread notices promotions}
