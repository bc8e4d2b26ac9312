name: Cozy Sunday
intention: A slow afternoon indoors, with candlelight, soft music and rain on the window.
phrases: [cosy sunday, lazy sunday, cozy time, cosy time, cozy mode, cosy mode]
longest: 6 h
compensate: false

parameters:
  glow: { default: 40% }
  imagery: { default: rain }

variations:
  - when: { sun: down }
    because: It is dark outside, so the glow is lower and there is a fire.
    set: { glow: 28%, imagery: fireplace }

phases:
  - name: settle
    length: 1 min
    light:
      scene: amber
      brief: Amber at $glow, with the accent lamps flickering like candles.
      cues:
        - { brightness: $glow, color: amber, over: 2 s }
        - { lamps: accent, effect: flicker, color: warm_orange, brightness: 25% }
    sound:
      brief: Let the sound of rain in at 15%.
      cues:
        - { play: rain, volume: 15% }
    screen:
      brief: Show the $imagery scene.
      cues:
        - { show: $imagery }
    with:
      climate:
        brief: Warm the room by a degree.
        cues:
          - { devices: thermostat, action: change_temperature, by: 1 C }
      scent:
        brief: Diffuse for twenty minutes.
        cues:
          - { action: diffuse, minutes: 20 }

  - name: drift
    light: { scene: candlelight, brief: Hold. }
    sound:
      brief: Turn to relaxed music, and let it rise to 22%.
      cues:
        - { play: relaxed }
        - { volume: 22%, over: 1 min }
