name: plan_days
description: Plan a weekend, a day off or a trip around the calendar and the weather.
params:
  - {name: request, kind: message, optional: true, help: "which days, where, and what is wanted of them"}
steps:
  - id: wishes
    tool: read_wishes
    args:
      request: ${request}
  - id: events
    tool: check_calendar
    optional: true
    quiet: true
    args:
      when: ${wishes.data.days}
  - id: sky
    tool: get_weather
    if: wishes.data.place
    optional: true
    quiet: true
    args:
      place: ${wishes.data.place}
      when: ${wishes.data.dates}
  - id: places
    tool: search_web
    if: wishes.data.query
    optional: true
    quiet: true
    args:
      query: ${wishes.data.query}
  - tool: lay_out_days
    label: lay_out_days.label
    args:
      wishes: ${toJSON(wishes.data)}
      calendar: ${toJSON(events.data)}
      forecast: ${toJSON(sky.data)}
      places: ${toJSON(places.data)}
