save_routine:
  label: "Save as a routine"
  ask:
    name: "What should the routine be called?"
run_saved_routine:
  label: "Run a saved routine"
delete_routine:
  label: "Delete a routine"
saved:
  preview: "Save the routine “{{.Name}}”:"
  done: "Saved the routine “{{.Name}}”:"
  replaced: "Saved the routine “{{.Name}}”, in the place of the old one:"
  how: "Say “run {{.Name}}”, with any new values or a time to repeat it. “Delete routine {{.Name}}” removes it."
  parameters: "You can change each time:"
  fixed: "It has no values to change."
  param:
    when: "when"
    place: "place"
    to: "to"
    link: "link"
    file: "file"
  delete: "Delete the routine “{{.Name}}”."
  deleted: "Deleted the routine “{{.Name}}”."
  gone: "There is no routine called “{{.Name}}” here. /routines lists them."
  no_run: "There is nothing to save yet. Ask me to do something first, and then to save it."
  already: "That was a saved routine already. /routines lists them."
  unfinished: "Your last request is not finished. Answer its card or question, and then ask me to save it."
  failed: "Your last request did not finish, so I have not saved it. /why shows what happened."
  written: "I can't save that: the model wrote part of it from that day's results, so it would be out of date next time. Ask for all the steps in one message, and then save it."
  long_name: "A name can have {{.Limit}} characters. What should it be called?"
  full: "There are {{.Limit}} saved routines here, which is the limit. Delete one first."
  unread: "I did not run “{{.Name}}”, because I can't tell what “{{.Words}}” should change.\n{{.Parameters}}"
  # Words around a routine's name.
  words:
    run: "run|rerun|re-run|do|start|play|replay|execute|launch|trigger|kick off|fire off|repeat|redo|schedule|time for"
    routine: "routine|routines|macro|workflow"
    delete: "delete|remove|drop|forget|erase|get rid of"
    asks: "did|has|was|what|why|when did|how|don't|do not|stop|cancel|pause|skip|save"
    filler: "please|pls|can you|could you|would you|will you|i want to|i'd like to|let's|go ahead and|ok|okay|hey|now|again|once more|for me|for us|my|our|the|saved|called|named|thanks|just|from"
    place: "for|in|at|with|using|use"
    recipient: "send it to|mail it to|email it to|send to|to"
    joint: "and|but|then|also|this time|instead|it|send|mail|email|on"
