name: schedule_meeting
description: Find a free time for a meeting, book it and invite the people.
like: find_slot
params:
  - {name: request, kind: message, optional: true, help: "who it is with, which days, how long and what about"}
steps:
  - id: meeting
    tool: read_meeting
    args:
      request: ${request}
  - id: free
    tool: find_slot
    if: meeting.data.at == ""
    quiet: true
    args:
      when: ${meeting.data.when}
      request: ${meeting.data.search}
  - tool: create_event
    if: meeting.data.at != "" || len(free.data.slots) > 0
    args:
      title: ${meeting.data.title}
      when: "${meeting.data.at != '' ? meeting.data.at : free.data.slots[0].start + '/' + free.data.slots[0].end}"
      with: ${meeting.data.with}
      invite: ${meeting.data.invite}
  - tool: say
    if: free.ok && len(free.data.slots) == 0
    args:
      text: ${free.text}
