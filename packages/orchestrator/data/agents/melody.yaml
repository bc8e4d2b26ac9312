name: Melody
role: sound
about: Looks after music, sounds and speech.
categories: [audio]
tools:
  [
    play_playlist,
    schedule_volume_change,
    schedule_playlist_switch,
    get_state,
    list_cues,
    cancel_cues,
    find_tools,
    call_tool,
    send_message,
  ]
prompt: melody.md
