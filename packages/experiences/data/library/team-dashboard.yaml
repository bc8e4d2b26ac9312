name: Team Dashboard
intention: A bright, calm room to work in, with what the team is doing in plain sight.
phrases: [work mode, focus time, stand up, standup, show the board]
usual_room: office
longest: 10 h

phases:
  - name: focus
    light:
      scene: focus
      brief: Bright and cool, 90% in daylight white.
      cues:
        - { brightness: 90%, color: daylight_white, over: 2 s }
    sound:
      brief: Lo-fi music at 18%.
      cues:
        - { play: lo-fi, volume: 18% }
    screen:
      brief: Show the team's task board beside today's calendar.
      cues:
        - { show: board and calendar }

reactions:
  - name: Board changed
    on: board_changes
    screen:
      cues:
        - { show: board and calendar }
