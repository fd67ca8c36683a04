weather_here:
  label: "Weather at a shared location"
  home: "Make this my home"
