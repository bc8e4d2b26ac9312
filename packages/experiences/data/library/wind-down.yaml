name: Wind Down
intention: Lead the room slowly from evening into the dark, so that sleep comes easily.
phrases: [bedtime, bed time, time for bed, winddown]
usual_room: bedroom
longest: 32 min
compensate: false
only_dims: true

phases:
  - name: unwind
    length: 15 min
    light:
      scene: dusk
      brief: Settle at 35% in warm white, and sink to 15% in amber.
      cues:
        - { brightness: 35%, color: warm_white, over: 2 s }
        - { at: 5 s, brightness: 15%, color: amber, over: 14 min }
    sound:
      brief: Calm music at 15%.
      cues:
        - { play: calm, volume: 15% }
    screen:
      when: { screen_busy: false }
      brief: Show the stars.
      cues:
        - { show: stars }
    with:
      scent:
        brief: Diffuse for a quarter of an hour.
        cues:
          - { action: diffuse, minutes: 15 }

  - name: drift
    length: 15 min
    light:
      scene: embers
      brief: Fade through deep orange to nothing.
      cues:
        - { brightness: 0%, color: deep_orange, over: 15 min }
    sound:
      brief: Turn to the sound of rain, and let it fall to 5%.
      cues:
        - { play: rain }
        - { volume: 5%, over: 15 min }
    screen:
      when: { screen_busy: false }
      brief: Turn the screen off.
      cues:
        - { show: "off" }

  - name: asleep
