name: Time Machine
intention: Carry the room to another age, with its light, its music and its look.
phrases: [time travel, take me back, take us back]

parameters:
  era:
    default: tour
    about: One era, or a tour of all four.
    choices:
      tour: [grand tour, all eras]
      renaissance: [1500s, florence]
      victorian: [victorian times, victorian london, 1880s, 1800s]
      1950s: [fifties, 50s, "1950"]
      1980s: [eighties, 80s, "1980"]

phases:
  - name: renaissance
    length: 5 min
    when: { parameters: { era: [renaissance, tour] } }
    light:
      scene: candlelit_hall
      brief: A hall lit by candles, flickering gold at 35%, with a crimson accent.
      cues:
        - { effect: flicker, color: amber, brightness: 35% }
        - { lamps: accent, color: crimson, brightness: 25%, over: 2 s }
    sound:
      brief: Renaissance music at 25%.
      cues:
        - { play: renaissance, volume: 25% }
    screen:
      brief: Show the renaissance scene.
      cues:
        - { show: renaissance }

  - name: victorian
    length: 5 min
    when: { parameters: { era: [victorian, tour] } }
    light:
      scene: gaslight
      brief: Gaslight, a soft yellow at 45% that breathes, with a bottle-green accent.
      cues:
        - { effect: breathe, color: soft_yellow, brightness: 45% }
        - { lamps: accent, color: seagreen, brightness: 25%, over: 2 s }
    sound:
      brief: Victorian music at 25%.
      cues:
        - { play: victorian, volume: 25% }
    screen:
      brief: Show the victorian scene.
      cues:
        - { show: victorian }

  - name: 1950s
    length: 5 min
    when: { parameters: { era: [1950s, tour] } }
    light:
      scene: diner
      brief: A diner, warm white at 75%, with accents of turquoise and cherry red.
      cues:
        - { color: soft_white, brightness: 75%, over: 2 s }
        - { lamps: accent, colors: [turquoise, crimson], brightness: 70%, over: 2 s }
    sound:
      brief: Music of the 1950s at 30%.
      cues:
        - { play: 1950s, volume: 30% }
    screen:
      brief: Show the 1950s scene.
      cues:
        - { show: 1950s }

  - name: 1980s
    when: { parameters: { era: [1980s, tour] } }
    light:
      scene: neon
      brief: Neon, magenta and cyan at 60%, with the accent lamps cycling.
      cues:
        - { colors: [magenta, cyan], brightness: 60%, over: 2 s }
        - { lamps: accent, effect: color_cycle, colors: [magenta, blueviolet, cyan], brightness: 70% }
    sound:
      brief: Music of the 1980s at 30%.
      cues:
        - { play: 1980s, volume: 30% }
    screen:
      brief: Show the 1980s scene.
      cues:
        - { show: 1980s }
