name: Follow Me
intention: Light and music go from room to room with whoever asked, and leave none on behind them.
phrases: [follow me around, follow me mode]
spans: house
follows: { linger: 30 s }
longest: 8 h
compensate: false

parameters:
  glow: { default: 70% }
  white: { default: warm_white }
  music: { default: relaxed, about: For when nothing is playing yet. }
  volume: { default: 25% }

variations:
  - when: { after: "22:30", before: "06:00" }
    because: It is night, so the light is low and the music quiet.
    set: { glow: 15%, white: amber, volume: 12% }

phases:
  - name: following
    light:
      scene: following
      brief: Light each room at $glow in $white while someone is in it.
      cues:
        - { brightness: $glow, color: $white, over: 1 s }
    sound:
      brief: Carry the music along, or play $music music at $volume.
      cues:
        - { play: $music, volume: $volume }
