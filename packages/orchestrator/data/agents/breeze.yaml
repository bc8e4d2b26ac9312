name: Breeze
role: climate
about: Looks after thermostats, fans and blinds.
categories: [climate, cover]
devices:
  thermostat: { domain: climate }
  fan: { domain: fan, not_category: scent }
  blind: { domain: cover, device_class: [blind, shade, curtain, shutter] }
restores: true
tools: [get_state, list_cues, cancel_cues, find_tools, call_tool, send_message]
prompt: breeze.md
