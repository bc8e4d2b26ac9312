name: Pixel
role: screen
about: Looks after what screens show.
# It changes only screens. The rest is what they show.
categories: [display, weather, calendar, sensor]
tools:
  [
    display_weather,
    schedule_display_change,
    get_state,
    list_cues,
    cancel_cues,
    find_tools,
    call_tool,
    send_message,
  ]
prompt: pixel.md
