geo:
  not_found: "I can't find a place called “{{.Name}}”. Check the spelling, or name a larger town nearby."
  which: "Which “{{.Name}}” do you mean?"
openmeteo:
  down: "The weather service isn't answering. Try again in a minute. If it lasts, check this machine's network and {{.Setting}}."
  refused: "The weather service didn't accept the request. Check that {{.Setting}} is the whole address of an Open-Meteo endpoint."
