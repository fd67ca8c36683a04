name: meeting_notes
description: Turn a meeting's notes or a chat into decisions, action items and open questions, and mail them.
params:
  - {name: request, kind: message, optional: true, help: "the request, with any notes in it"}
  - {name: files, kind: file, list: true, optional: true, help: the file that holds the notes}
steps:
  - id: notes
    tool: read_notes
    args:
      request: ${request}
      file: "${len(files) > 0 ? files[0] : ''}"
  - id: people
    tool: choose_recipients
    if: notes.data.mail
    args:
      to: ${notes.data.to}
      others: ${notes.data.others}
  - tool: send_email
    if: people.ok && people.data.to != ""
    args:
      to: ${people.data.to}
      subject: ${notes.data.subject}
      body: ${notes.data.body}
