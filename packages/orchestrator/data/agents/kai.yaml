name: Kai
role: coordinator
about: Plans what a room does, briefs the specialists, and watches the result.
tools: [get_home, get_state, get_forecast, get_calendar]
prompt: kai.md
