name: Living Dungeon
intention: The room becomes wherever the story is, line by line, as it is told.
phrases: [dungeon mode, dungeon master, dnd, d and d, story mode]
longest: 8 h
narrated: true

phases:
  - name: story
    light:
      scene: story
      brief: Until the story begins, the light of one torch, a deep orange flicker at 25%.
      cues:
        - { effect: flicker, color: deep_orange, brightness: 25% }
    sound:
      brief: A low rumble at 25%.
      cues:
        - { play: rumble, volume: 25% }
    screen:
      brief: Show the dungeon scene.
      cues:
        - { show: dungeon }
