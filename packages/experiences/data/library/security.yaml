name: Security
intention: Let whoever has come in know that they were noticed, and let the owner know too.
phrases: [security alert, intruder alert]
purpose: security
spans: house
longest: 10 min
compensate: false
message: "Security: $what."

parameters:
  what: { default: someone asked for the alarm, about: What set it off. Homie fills it in. }
  warning: { default: "Warning. This house is monitored, and the owner is being alerted." }
  volume: { default: 70% }

phases:
  - name: warning
    length: 3 min
    light:
      scene: floodlight
      brief: Every lamp to full, in cool white.
      cues:
        - { brightness: 100%, color: cool_white }
    sound:
      brief: Say the warning three times, with a horn after the first.
      cues:
        - { say: $warning, volume: $volume }
        - { at: 15 s, effect: horn, volume: $volume }
        - { at: 45 s, say: $warning, volume: $volume }
        - { at: 2 min, say: $warning, volume: $volume }
    screen:
      brief: Show the nearest camera.
      cues:
        - { show: camera, title: Security, text: $what }

  - name: watching
    light: { scene: floodlight, brief: Hold. }
