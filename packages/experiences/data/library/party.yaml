name: Party
intention: One party through the whole house, with the same colours and the same song in every room.
phrases: [party time, party mode, lets party, house party]
spans: house
longest: 6 h
compensate: false

parameters:
  palette: { default: "magenta, blue, cyan, orange", takes: colors }
  music: { default: party }
  volume: { default: 40% }

variations:
  - when: { after: "23:00", before: "07:00" }
    because: It is late, so the music is lower.
    set: { volume: 28% }

phases:
  - name: doors_open
    length: 1 min
    light:
      scene: party
      brief: Share $palette among the lamps of every room, at 60%.
      cues:
        - { colors: $palette, brightness: 60% }
    sound:
      brief: Start $music music at 20%, and raise it to $volume in every room.
      cues:
        - { play: $music, volume: 20% }
        - { volume: $volume, over: 45 s }
    screen:
      when: { screen_busy: false }
      brief: Show the stars, in $palette.
      cues:
        - { show: stars }
    with:
      climate:
        brief: A crowd warms a room, so cool it by a degree and run the fans gently.
        cues:
          - { devices: thermostat, action: change_temperature, by: -1 C }
          - { devices: fan, action: set_speed, speed: 40 }

  - name: full_swing
    light:
      scene: color_cycle
      brief: Cycle every lamp through $palette at 70%, all starting at the same moment.
      cues:
        - { effect: color_cycle, colors: $palette, brightness: 70% }

reactions:
  - name: Cheers
    said: [cheers, hooray, surprise]
    light:
      cues:
        - { effect: celebration, colors: $palette, brightness: 100%, over: 6 s }
    sound:
      cues:
        - { effect: crowd }
