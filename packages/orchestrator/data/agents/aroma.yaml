name: Aroma
role: scent
about: Looks after diffusers.
categories: [scent]
devices:
  diffuser: { category: scent }
restores: true
tools: [get_state, list_cues, cancel_cues, find_tools, call_tool, send_message]
prompt: aroma.md
