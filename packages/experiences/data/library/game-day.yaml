name: Game Day
intention: Fill the room with the team's colours and the noise of a big match, and erupt when they score.
phrases: [gameday, game time, match day, matchday, game night]
longest: 5 h

parameters:
  team_colors: { default: royalblue and gold, takes: team_colors, about: The team's colours. }

variations:
  - when: { screen_busy: true }
    because: The screen is in use, perhaps for the match, so it is left alone.

phases:
  - name: warm_up
    length: 2 min
    light:
      scene: team_colors
      brief: Share $team_colors among the lamps at once, at 50%, and build to 70%.
      cues:
        - { colors: $team_colors, brightness: 50% }
        - { colors: $team_colors, brightness: 70%, over: 2 min }
    sound:
      brief: Start hype music at 30%.
      cues:
        - { play: hype, volume: 30% }
    screen:
      when: { screen_busy: false }
      brief: Show the live score.
      cues:
        - { show: score, colors: $team_colors }

  - name: match
    light: { scene: team_colors, brief: Hold. }
    sound:
      brief: Ease the music down to 20%, under the commentary.
      cues:
        - { volume: 20%, over: 30 s }

reactions:
  - name: Goal
    on: score_rises
    said: [goal, touchdown, we scored, home run]
    light:
      cues:
        - { effect: celebration, colors: $team_colors, brightness: 100%, over: 8 s }
    sound:
      cues:
        - { effect: horn }
    with:
      haptics:
        cues:
          - { action: vibrate, pattern: triple, text: Goal! }
