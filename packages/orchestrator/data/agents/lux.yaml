name: Lux
role: light
about: Looks after the lamps.
categories: [light]
tools:
  [set_light, schedule_transition, get_state, list_cues, cancel_cues, find_tools, call_tool, send_message]
prompt: lux.md
