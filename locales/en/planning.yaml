planning:
  uneven: "Each entry needs one time, and there can be {{.Limit}} at most."
meeting_notes:
  label: "Meeting notes to actions"
  example: "pull the action items out of these notes"
schedule_meeting:
  label: "Schedule a meeting"
plan_days:
  label: "Plan a weekend or a trip"
research_brief:
  label: "Research brief"
  writing: "Write the brief"
  task: "From the text above only, write three short sentences about: {{.Topic}}"
  subject: "Brief: {{.Topic}}"
read_notes:
  label: "Read the notes"
  ask:
    notes: "Paste the notes here. For a file, send it with “action items” as its caption."
  no_file: "I don't have the file {{.Name}}. Please send it again."
  unread: "I couldn't read {{.Name}}. {{.Cause}}"
  too_long: "I can read notes of {{.Limit}} characters at most. Please send them in parts."
  nothing: "I found no decisions, actions or open questions in this."
  heading:
    decision: "Decided"
    action: "Actions"
    question: "Still open"
  action: "{{.Owner}}: {{.Text}}"
  nobody: "No owner"
  due: "{{.Action}} · {{.When}}"
  more: "…and {{.Count}} more"
  unjudged:
    one: "I left out {{.Count}} line that I wasn't sure about."
    other: "I left out {{.Count}} lines that I wasn't sure about."
  subject: "Decisions and actions: {{.Title}}"
  remind: "Set reminders"
choose_recipients:
  label: "Choose who gets the mail"
  ask:
    to: "Who should get this by mail? Send addresses, or names that I know."
  none: "No mail"
  not_sent: "OK, no mail."
set_reminders:
  label: "Set the reminders"
  stale: "Some of those times have passed, so I set no reminders. Ask me again for fresh ones."
  done:
    one: "I set {{.Count}} reminder:"
    other: "I set {{.Count}} reminders:"
create_events:
  label: "Add the events"
  confirm: "Add these to the calendar?"
  approve: "Add all"
  stale: "Those times have passed, so the calendar is unchanged."
  stopped: "I stopped at “{{.Title}}”, so check for that one. Those after it were not added. {{.Cause}}"
  done:
    one: "Added {{.Count}} event:"
    other: "Added {{.Count}} events:"
read_meeting:
  label: "Who, when and how long"
  joint: ": "
  ask:
    with: "Who is the meeting with? Send names or mail addresses."
    when: "Which day should it be? Tap one, or name a day."
    length: "How long should it be?"
  choice:
    nobody: "Just me"
    any: "As soon as possible"
    tomorrow: "Tomorrow"
    next_week: "Next week"
    30_min: "30 min"
    1_hour: "1 hour"
    90_min: "90 min"
read_wishes:
  label: "Note your wishes"
  query: "top sights in {{.Place}}"
  past: "Those days are over. Which ones shall I plan?"
  ask:
    place: "Which town will you be in? I'll check its weather."
    destination: "Where are you going?"
    when: "When are you going? Tap one, or send the dates."
    mood: "What are you in the mood for? Tap one, or tell me what you want to do."
  choice:
    skip: "Skip the weather"
    this_weekend: "This weekend"
    next_weekend: "The weekend after"
    outdoors: "Outdoors"
    culture: "Culture"
    restful: "Restful"
    mixed: "A bit of everything"
lay_out_days:
  label: "Lay out the days"
  add: "Add to calendar"
  trip: "Your days in {{.Place}}"
  day: "{{.Day}} · {{.Percent}}% chance of rain"
  kept: "{{.Title}} (already in your calendar)"
  wet: "{{.What}} (take an umbrella)"
  empty: "Free"
  full: "I found no free time for anything new."
  no_room: "No room for: {{.What}}."
  unread: "I didn't take this into account: “{{.What}}”."
  shortened: "I plan {{.Limit}} days at most, so this is the start."
  no_calendar: "⚠ I couldn't read all of your calendar, so this may clash with something."
  no_forecast: "I got no forecast for these days, so the plan ignores the weather."
  no_place: "I don't know your town, so the plan ignores the weather."
  no_search: "No web search is set up, so I name no places. The owner can set search.searxng_url or search.serpapi_key."
  no_sights: "The web search gave me no places, so these are only general ideas."
  local_time: "Times are local to {{.Place}}."
  idea:
    park: "Walk in a park"
    hike: "Hike"
    museum: "Museum or exhibition"
    cafe: "Coffee break"
    dinner: "Dinner out"
    books: "Browse a bookshop"
    film: "Film"
    brunch: "Slow brunch"
    playground: "Playground"
    baking: "Baking together"
read_topic:
  label: "Note the topic"
  ask:
    topic: "What should I research?"
pick_passages:
  label: "Pick the key passages"
  nothing: "I found nothing to read about “{{.Topic}}”. Try other words."
cite_sources:
  label: "Add the sources"
  extract: "In the sources' own words:"
  sources: "Sources"
  unread: "{{.Title}} (search snippet only)"
