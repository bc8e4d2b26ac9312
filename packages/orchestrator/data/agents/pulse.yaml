name: Pulse
role: haptics
about: Makes phones vibrate.
categories: [haptics]
devices:
  phone: { category: haptics }
tools: [list_cues, cancel_cues, find_tools, call_tool, send_message]
prompt: pulse.md
