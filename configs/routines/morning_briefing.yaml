name: morning_briefing
description: Give one briefing of today's weather, calendar, reminders and important mail.
like: check_calendar
steps:
  - {id: sky, label: morning_briefing.weather, tool: get_weather, if: me.city, optional: true, quiet: true}
  - {id: day, label: morning_briefing.calendar, tool: check_calendar, optional: true, quiet: true}
  - {id: due, label: morning_briefing.reminders, tool: list_reminders, args: {when: today}, optional: true, quiet: true}
  - {id: mail, label: morning_briefing.mail, tool: list_emails, args: {show: important}, if: me.mailbox, optional: true, quiet: true}
  - tool: say
    args:
      text: >-
        ${
        let most = 5;
        let failed = {weather: sky.error, calendar: day.error, reminders: due.error, mail: mail.error};
        let reminders = filter(due.data ?? [], .kind == "reminder" && !.paused && .when startsWith me.today);
        let mails = sortBy(filter(mail.data?.emails ?? [], .number != nil), .number);
        join(filter(concat(
          [
            me.scheduled ? "" : t("morning_briefing.heading"),
            me.city == "" && me.private ? t("morning_briefing.no_home") : sky.text,
            day.ok ? "📅 " + day.text : "",
            join(concat(
              map(take(reminders, most), "⏰ " + .when[11:16] + " " + (len(.text) > 60 ? join(take(split(.text, ""), 60), "") + "…" : .text)),
              len(reminders) > most ? [t("morning_briefing.more", "Number", len(reminders) - most)] : []
            ), "\n"),
            !mail.ok ? "" : len(mails) == 0 ? t("morning_briefing.no_mail") : join(concat(
              [t("morning_briefing.mails", "Total", mail.data.total)],
              map(take(mails, most), .line),
              len(mails) > most ? [t("morning_briefing.more", "Number", len(mails) - most)] : []
            ), "\n")
          ],
          map(filter(["weather", "calendar", "reminders", "mail"], failed[#] != ""),
            t("morning_briefing.failed", "Part", t("morning_briefing." + #), "Cause", failed[#]))
        ), # != ""), "\n\n")
        }
      buttons: >-
        ${map(sortBy(filter(mail.data?.emails ?? [], .number != nil && .number <= 3), .number),
        ({label: t("inbox.read", "Number", .number), tool: "read_email", args: {id: .id}}))}
