get_weather:
  label: "Check the weather"
  example: "will it rain in Dublin tomorrow?"
  ask:
    place: "Which town or city?"
    when: "For which day?"
  words: "weather|forecast"
  reading: "{{.Place}} · {{.When}}: {{.Details}}"
  measure:
    rain: {label: "rain is forecast", absent: "it looks dry", words: "rain|rains|raining|rainy|showers|drizzle|wet|pours|storm|storms|stormy|thunderstorms", opposite: "dry|sunny|fine weather|nice weather"}
    snow: {label: "snow is forecast", words: "snow|snows|snowing|snowy"}
    hot: {label: "it reaches 33°C", words: "hot|heatwave|scorching"}
    cold: {label: "it is 5°C or colder", words: "cold|chilly"}
    frost: {label: "it freezes", words: "frost|frosty|freezes|freezing|icy"}
    windy: {label: "the wind reaches 40 km/h", words: "windy|gale|gales|gusty"}
    temperature: {label: "the temperature (°C)", words: "temp|degrees|°C|celsius|fahrenheit|colder|warmer|hotter|below zero"}
    wind: {label: "the wind (km/h)", words: "wind|winds|km/h"}
    chance: {label: "the chance of rain (%)", words: "probability"}
  headline: "{{.Place}} · {{.When}}: {{.Verdict}}."
  line: "{{.Name}}: {{.Text}}"
  days: "{{.First}} to {{.Last}}"
  hours: "{{.Day}} {{.From}}–{{.To}}"
  comma: ", "
  semicolon: "; "
  and: " and "
  now: "Now {{.Value}}°C"
  temperature: "{{.Value}}°C"
  temperatures: "{{.Low}} to {{.High}}°C"
  high: "high {{.Value}}°C"
  low: "low {{.Value}}°C"
  chance: "{{.Value}}% chance of rain"
  chance_snow: "{{.Value}}% chance of snow"
  amount: "{{.Value}} mm"
  wind: "wind up to {{.Value}} km/h"
  no_figures: "no figures"
  shortened: "Later days are not shown: ask for them separately, or nearer the time."
  hot: "very hot"
  freezing: "freezing, dress warmly"
  windy: "strong wind"
  outlook:
    dry: "dry, no umbrella needed"
    possible: "rain possible, an umbrella may help"
    likely: "rain likely, take an umbrella"
    possible_snow: "snow possible"
    likely_snow: "snow likely"
    unknown: "I can't tell whether it will rain"
  compare:
    drier:
      one: "{{.Names}} is drier, so it is better for being outdoors."
      other: "{{.Names}} are drier, so they are better for being outdoors."
    less_wet:
      one: "{{.Names}} is drier and the better choice, but expect some rain all the same."
      other: "{{.Names}} are drier and the better choices, but expect some rain all the same."
    warmer:
      one: "{{.Names}} is warmer."
      other: "{{.Names}} are warmer."
    all_dry: "It is dry either way, so rain won't keep you indoors."
    all_wet: "Rain is likely either way, so plan for indoors or take an umbrella."
    alike: "The chance of rain is about the same."
    unknown: "I can't say which is drier: some rain figures are missing."
    equally_warm: "Temperatures are about the same."
  sky:
    clear: "Clear"
    mostly_clear: "Mostly clear"
    partly_cloudy: "Partly cloudy"
    overcast: "Overcast"
    fog: "Fog"
    drizzle: "Drizzle"
    freezing_rain: "Freezing rain"
    light_rain: "Light rain"
    rain: "Rain"
    heavy_rain: "Heavy rain"
    showers: "Showers"
    heavy_showers: "Heavy showers"
    light_snow: "Light snow"
    snow: "Snow"
    heavy_snow: "Heavy snow"
    snow_showers: "Snow showers"
    thunder: "Thunderstorms"
    hail: "Thunderstorms with hail"
  bad_time: "I can't tell which day “{{.When}}” is. Try “tomorrow”, “Friday afternoon” or a date."
  past: "That is in the past, and I only have forecasts. Ask about today or a later day."
  too_far: "That is too far ahead: the forecast ends {{.Day}}. Ask again nearer the time."
  no_data: "The weather service has no forecast for that day and place. Try another day, or a town nearby."
