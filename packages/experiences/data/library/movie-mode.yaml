name: Movie Mode
intention: Bring the house lights down as a cinema does, then keep out of the film's way.
phrases: [movie time, movie night, film night, cinema mode]
longest: 5 h
compensate: false

variations:
  - when: { screen_busy: true }
    because: Something is already playing, so there are no curtains or music.

phases:
  - name: curtains
    length: 1 min
    light:
      scene: house_lights
      brief: >-
        Settle at 40% in warm white at once. Over a minute dim to nothing, but for a faint
        amber glow from the accent lamps and those near the screen.
      cues:
        - { brightness: 40%, color: warm_white, over: 1 s }
        - { at: 3 s, brightness: 0%, over: 57 s }
        - { at: 3 s, lamps: accent, brightness: 4%, color: amber, over: 57 s }
        - { at: 3 s, lamps: near_screen, brightness: 10%, color: amber, over: 57 s }
    sound:
      when: { screen_busy: false }
      brief: Play immersive music at 25% until the film starts.
      cues:
        - { play: immersive, volume: 25% }
    screen:
      when: { screen_busy: false }
      brief: Show the curtains.
      cues:
        - { show: curtains }
    with:
      climate:
        brief: Close the blinds.
        cues:
          - { devices: blind, action: close }

  - name: feature
    light: { scene: cinema, brief: Hold. }
    screen:
      when: { screen_busy: false }
      brief: Take the curtains down, and leave the TV alone from then on.
      cues:
        - { show: "off" }

reactions:
  - name: Interval
    on: playback_pauses
    light:
      cues:
        - { lamps: path, brightness: 25%, color: warm_white, over: 2 s }
  - name: Film plays
    on: playback_plays
    light:
      cues:
        - { brightness: 0%, over: 4 s }
        - { lamps: accent, brightness: 4%, color: amber, over: 4 s }
        - { lamps: near_screen, brightness: 10%, color: amber, over: 4 s }
    sound:
      when: { screen_busy: false }
      cues:
        - { stop: true }
