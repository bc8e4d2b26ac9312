name: Thunderstorm
intention: A storm rolls in, breaks overhead, and leaves steady rain behind it.
phrases: [thunder storm, make it storm, storm mode]
longest: 2 h
compensate: false

phases:
  - name: gathering
    length: 1 min
    light:
      scene: dark_sky
      brief: A slate-blue sky at 25%, darkening to 10%.
      cues:
        - { brightness: 25%, color: slateblue, over: 2 s }
        - { at: 5 s, brightness: 10%, color: "#4050a0", over: 50 s }
    sound:
      brief: Wind at 20%, and one far-off roll of thunder.
      cues:
        - { play: wind, volume: 20% }
        - { at: 40 s, effect: thunder }
    screen:
      brief: Show the storm scene.
      cues:
        - { show: storm }
    with:
      climate:
        brief: The wind gets up.
        cues:
          - { at: 20 s, devices: fan, action: set_speed, speed: 50 }

  - name: overhead
    length: 10 min
    light:
      scene: lightning
      brief: Lightning over the dark sky.
      cues:
        - { effect: lightning, color: "#b0c0ff", brightness: 10% }
    sound:
      brief: Rain and thunder, rising to 35%.
      cues:
        - { play: rain+thunder }
        - { volume: 35%, over: 30 s }

  - name: passing
    light:
      scene: after_rain
      brief: The lightning stops, and the sky lifts to a steel blue at 30%.
      cues:
        - { brightness: 30%, color: steelblue, over: 1 min }
    sound:
      brief: Steady rain at 20%.
      cues:
        - { play: rain }
        - { volume: 20%, over: 1 min }
    screen:
      brief: Show rain on glass.
      cues:
        - { show: rain }
    with:
      climate:
        brief: The wind drops to a breath.
        cues:
          - { devices: fan, action: set_speed, speed: 15 }
