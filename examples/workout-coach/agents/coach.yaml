name: Coach
role: coach
about: Paces a workout with the fan and a buzz on your phone.
categories: [climate, haptics]
devices:
  fan: { domain: fan, not_category: scent }
  phone: { category: haptics }
restores: true
tools: [get_state, list_cues, cancel_cues, find_tools, call_tool]
prompt: coach.md
