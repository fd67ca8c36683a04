plan:
  which: "I'm not sure what you mean. Which is it?"
  cannot: "I can't do that. /help shows what I can do."
  cannot_part: "I can't do this part: “{{.Part}}”."
  change_what: "What should I change? Give me the new time or wording."
  tap_to_confirm: "Nothing has happened yet. Use the button on the card to confirm."
  not_done: "That is not done: I have not set, sent or saved anything for this message. Try saying it another way, or see /help."
  thread_began: "The thread began with {{.Line}}"
  caution: "Check it against what you told me: “{{.Facts}}”."
  not_reworded: "I couldn't reword it without changing what it says, so the text stands. Write “say …” with your own words."
  no_answer: "The model gave no usable answer. Please try again in other words."
_talk:
  label: "Just answer"
_amend:
  label: "Change the last one"
_cannot:
  label: "None of these"
# The model reads these. It keeps to a language best when it is addressed in it.
prompt:
  write: "Do the task from the text alone. Be brief. Add no figure, link or address. Give only the result, in English unless the task says otherwise."
  thread: "That is a chat. Name who said what."
  talk: "You are Nod, a personal assistant. Answer in one or two short sentences unless more is asked for."
  fact: "The user has told you: \"{{.Fact}}\"."
