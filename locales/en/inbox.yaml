mailbox:
  unset: "I can't read this mailbox yet: its IMAP server isn't set. Set mail.imap, such as imaps://imap.example.com."
  unreachable: "I couldn't reach the mail server {{.Host}}. Try again in a moment."
  insecure: "I couldn't make a secure connection to {{.Host}}, so I didn't log in. Check the server's name and port."
  refused: "The mail server refused: {{.Reason}}"
  dropped: "The mail server stopped answering. Try again in a moment."
  gone: "That mail is no longer in the inbox."
  too_large: "That mail is over {{.Limit}} MB, which is more than I open."
  no_place: "There is no number {{.Place}}: the last list ended at {{.Count}}."
  no_match: "I found no such mail in the inbox. Give me its sender or a word of its subject."
  which: "Which mail?"
  words:
    latest: "last|latest|newest|most recent|just now|just came in|just got|just sent"
    since: "since|after"
    pointing: "it|him|her|them|he|she|this|that one"
    filler: "a|an|the|that|this|those|these|it|them|one|ones|my|our|me|us|i|we|you|his|her|their|him|he|she|they|mail|mails|email|emails|e-mail|e-mails|message|messages|inbox|mailbox|from|by|about|regarding|re|on|in|of|for|to|with|and|or|at|as|is|are|was|were|be|has|have|had|did|do|does|got|get|sent|send|wrote|write|written|said|say|says|emailed|mailed|what|whats|which|who|there|any|anything|please|pls|can|could|would|want|wants|need|let|see|show|open|read|find|search|look|up|pull|bring|give|tell|full|whole|text|body|attachment|attachments|attached|reply|answer|respond|forward|subject|titled|called|back|again|thanks|hey|hi|ok|just|out|since|after|came|come|through|yet|thx|u|im|now|so|then|also|quick|quickly|great|cool|ever|gotten|dig|over|along"
inbox:
  no_sender: "(no sender)"
  no_subject: "(no subject)"
  unread: "unread"
  comma: ", "
  mails: {one: "1 mail", other: "{{.Count}} mails"}
  read: "Read {{.Number}}"
  add_event: "Add{{.Number}} to calendar"
  add_todo: "Add{{.Number}} to to-dos"
  heading: {answer: "Needs an answer", invitation: "Invitations", notice: "Notices", promotion: "Promotions"}
  count:
    answer: {one: "1 needs an answer", other: "{{.Count}} need an answer"}
    invitation: {one: "1 invitation", other: "{{.Count}} invitations"}
    notice: {one: "1 notice", other: "{{.Count}} notices"}
    promotion: {one: "1 promotion", other: "{{.Count}} promotions"}
  invitation:
    own_time: "{{.When}} (your time)"
    beijing_time: "{{.When}} (your time)"
    repeats: "It repeats; the button adds this date only."
    cancelled: "Cancelled: {{.When}}"
    over: "Already over: {{.When}}"
    clash: "⚠️ Clashes with {{.Events}}"
    unchecked: "I couldn't check your calendar for a clash."
    added: "Already in your calendar."
  words:
    mail: "mail|mails|email|emails|e-mail|e-mails|inbox|mailbox|emailed|mailed"
    unread: "unread|unseen|new|unopened"
    opened: "read|opened|seen"
    recent: "recent|latest|last|all my mail|all my emails|all emails"
    important: "important|urgent|matters|matter|pressing|priority|attention|triage|need a reply|needs a reply|need an answer|needs an answer|to reply|to answer|to respond"
    invitations: "invitation|invitations|invite|invites|meeting request|meeting requests"
    searching: "search|find|look for|looking for|dig up|where is|where's"
    listing: "check|list|summarise|summarize|summary|digest|some|received|arrives|arrived|anyone|someone|anybody|details|more|expand|exactly|download|view|display|pdf|file|asking|done|i'm"
    all: "all|every|everything|them|both"
    promotions: "promotions|promotional|promo|promos|advertisements|ads|adverts|advertising|marketing|newsletters|spam|junk"
    notices: "notices|notifications"
    marking: "mark|set|make|keep|move|put|as|again"
    do_delete: "delete|trash|bin|get rid of|remove from my inbox|throw away|throw out|discard|clear out|remove the spam|remove that|remove this|remove all"
    do_archive: "archive|archived|file away"
    do_unflag: "unflag|unstar|remove the star|remove the flag|clear the flag"
    do_flag: "flag|star|as important|flagged|starred"
    do_unread: "as unread|to unread|it unread|one unread|email unread|mail unread|that unread|them unread|all unread again|mark unread"
    do_read: "read|seen"
    thread: "re|fwd|fw"
    selling: "sale|discount|deal|deals|offer|offers|coupon|promo|save|free shipping|newsletter|limited time|last chance|new arrivals|exclusive|black friday|don't miss|shop now"
    urgent: "urgent|urgently|asap|as soon as possible|action required|overdue|final notice|security alert|payment failed|emergency"
    request: "please|pls|could you|can you|would you|will you|need you to|you need to|don't forget|remember to|make sure|kindly"
    question: "let me know|let us know|get back to me|your thoughts|awaiting your"
    courtesy: "please find|please see|please note|do not reply|don't reply|any questions|feel free|do not hesitate|don't hesitate|how are you|unsubscribe|please ignore|please disregard"
    informing: "fyi|for your information|no need to reply|no reply needed|no action needed|no action required|do not reply"
    meeting: "meet|meeting|call|invite|invited|invitation|interview|lunch|dinner|coffee|drinks|party|workshop|webinar|seminar|sync|catch up|catch-up|appointment|join us|join me|kickoff|kick-off|standup|demo|zoom|session"
    called_off: "cancelled|canceled|called off|minutes of|meeting notes|recap"
list_emails:
  label: "Check mail"
  example: "anything important in my mail?"
  words: "mail|email|inbox"
  none: "{{if .Unread}}No unread mail.{{else}}The inbox is empty.{{end}}"
  none_for: "No {{if .Unread}}unread {{end}}mail in the inbox for “{{.Terms}}”. I search senders and subjects."
  found:
    one: "1 mail{{if .Terms}} for “{{.Terms}}”{{end}}:"
    other: "{{.Count}} mails{{if .Terms}} for “{{.Terms}}”{{end}}:"
  closest: "No exact match. The closest:"
  newest: "These are the newest {{.Shown}}."
  unread: "{{.Total}} unread{{if .Terms}} for “{{.Terms}}”{{end}}: {{.Parts}}."
  unread_newest: "{{.Total}} unread{{if .Terms}} for “{{.Terms}}”{{end}}. Of the newest {{.Covered}}: {{.Parts}}."
  rest: "{{.Left}}{{if .More}} more{{end}} from {{.Senders}}"
  skimmed: "I read {{.Shown}} of these {{.Covered}}, and sorted the rest by sender and subject."
  bad_time: "I can search by a day or days, such as yesterday or the last 3 days."
  measure:
    arrives:
      words: "new mail|new email|new emails|mail from|email from|emails from|mail about|email about|emails me|mails me|mail arrives|email arrives|get mail|get an email|get a mail"
      label: "there is new mail"
    matters:
      words: "what matters|that matters|anything important|something important|what's important|what is important|anything urgent|something urgent|what's urgent|important mail|important email|important emails|important ones|urgent mail|urgent email|urgent emails"
      label: "there is mail that matters"
read_email:
  label: "Read a mail"
  ask: {which: "Which mail?"}
  empty: "(no text)"
  long: "The whole text is in mail.txt."
  many_files: "Here are the first {{.Limit}} of its {{.Total}} attachments."
tidy_emails:
  label: "Archive, delete or mark mail"
  confirm: "Change your mailbox?"
  ask: {action: "Archive it, delete it, flag it, or mark it as read?", which: "Which mail?"}
  none: "No mail in the inbox fits that."
  others: "… and {{.Left}} more"
  limit: "I look at {{.Limit}} mails at a time; ask again for older ones."
  preview:
    archive: "Archive {{.Mails}}"
    delete: "Move {{.Mails}} to Trash"
    read: "Mark {{.Mails}} as read"
    unread: "Mark {{.Mails}} as unread"
    flag: "Flag {{.Mails}}"
    unflag: "Take the flag off {{.Mails}}"
  done:
    archive: "Archived {{.Mails}}."
    delete: "Moved {{.Mails}} to Trash."
    read: "Marked {{.Mails}} as read."
    unread: "Marked {{.Mails}} as unread."
    flag: "Flagged {{.Mails}}."
    unflag: "Took the flag off {{.Mails}}."
