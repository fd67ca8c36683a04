line:
  next: "You're next: I'm finishing somebody else's request."
  ahead:
    one: "One request is ahead of yours."
    other: "{{.Count}} requests are ahead of yours."
  turn: "Your turn. Working on it…"
  over: "Taken in."
edit:
  same: "Your edit changes nothing that I did."
  stands: "This was done before your edit, and stays as it is:"
rating:
  up: "Thanks, noted."
  down: "Noted. /why shows what I did, and /undo takes it back."
