name: Workout
intention: Lead 18 minutes of intervals, so that the room itself says when to work and when to rest.
phrases: [workout coach, work out, interval training, time to train]
longest: 20 min
compensate: false

parameters:
  level:
    default: regular
    about: A gentle workout has no jumping.
    choices: { regular: [normal], gentle: [easy, low impact] }
  cardio: { default: Jumping jacks, about: The first move of each round. }
  legs: { default: Squats, about: The second. }
  arms: { default: Push-ups, about: The third. }
  core: { default: Mountain climbers, about: The fourth. }
  music: { default: hype, about: A mood or a playlist for the rounds. }

variations:
  - when: { parameters: { level: gentle } }
    because: These moves are low in impact.
    set: { cardio: Side steps, legs: Chair squats, arms: Wall push-ups, core: Standing knee lifts }
  - when: { after: "21:00", before: "07:00" }
    because: Others may be asleep, so there is no jumping.
    set: { cardio: Side steps, core: Plank }

phases:
  - name: warm_up
    length: 3 min
    light:
      scene: warm_up
      brief: Rise from a warm 40% to daylight white at 85% over the phase.
      cues:
        - { brightness: 40%, color: warm_white }
        - { brightness: 85%, color: daylight_white, over: 3 min }
    sound:
      brief: >-
        Upbeat music, rising from 20% to 30%. Call a move each minute: march on the spot, arm circles, slow lunges.
      cues:
        - { play: upbeat, volume: 20% }
        - { at: 5 s, say: Let's warm up. March on the spot. }
        - { at: 15 s, volume: 30%, over: 40 s }
        - { at: 1 min, say: Big arm circles. }
        - { at: 2 min, say: Slow lunges. The first round starts in a minute. }
    screen:
      brief: Show "timer 1 min" for each move, with the move as its title.
      cues:
        - { show: timer 1 min, title: March on the spot, text: Warm-up }
        - { at: 1 min, show: timer 1 min, title: Arm circles, text: Warm-up }
        - { at: 2 min, show: timer 1 min, title: Slow lunges, text: "Next: $cardio" }

  # The three rounds share their cues: & names a part, and * repeats it.
  - name: round_one
    length: 4 min
    light: &interval_light
      scene: intervals
      brief: Each minute, 40 s of orange at 100%, then 20 s of blue at 50%. Change within a second, and never flash.
      cues:
        - { brightness: 100%, color: orange, over: 1 s }
        - { at: 40 s, brightness: 50%, color: dodgerblue, over: 1 s }
        - { at: 1 min, brightness: 100%, color: orange, over: 1 s }
        - { at: 1 min 40 s, brightness: 50%, color: dodgerblue, over: 1 s }
        - { at: 2 min, brightness: 100%, color: orange, over: 1 s }
        - { at: 2 min 40 s, brightness: 50%, color: dodgerblue, over: 1 s }
        - { at: 3 min, brightness: 100%, color: orange, over: 1 s }
        - { at: 3 min 40 s, brightness: 50%, color: dodgerblue, over: 1 s }
    sound:
      brief: Play $music at 40%. Call a move each minute ($cardio, $legs, $arms, $core), and "Rest" 40 s later.
      cues:
        - { play: $music, volume: 40% }
        - { at: 3 s, say: Round one. $cardio. Go! }
        - &rest_1 { at: 40 s, say: "Rest. Next: $legs." }
        - &go_2 { at: 1 min, say: $legs. Go! }
        - &rest_2 { at: 1 min 40 s, say: "Rest. Next: $arms." }
        - &go_3 { at: 2 min, say: $arms. Go! }
        - &rest_3 { at: 2 min 40 s, say: "Rest. Next: $core." }
        - &go_4 { at: 3 min, say: $core. Go! }
        - { at: 3 min 40 s, say: Rest. One round down. }
    screen: &interval_screen
      brief: >-
        Each minute, show "timer 40 s" in orange, titled with the move ($cardio, $legs, $arms, $core), then
        "timer 20 s" in blue, titled Rest.
      cues:
        - { show: timer 40 s, title: $cardio, colors: orangered }
        - { at: 40 s, show: timer 20 s, title: Rest, text: "Next: $legs", colors: dodgerblue }
        - { at: 1 min, show: timer 40 s, title: $legs, colors: orangered }
        - { at: 1 min 40 s, show: timer 20 s, title: Rest, text: "Next: $arms", colors: dodgerblue }
        - { at: 2 min, show: timer 40 s, title: $arms, colors: orangered }
        - { at: 2 min 40 s, show: timer 20 s, title: Rest, text: "Next: $core", colors: dodgerblue }
        - { at: 3 min, show: timer 40 s, title: $core, colors: orangered }
        - { at: 3 min 40 s, show: timer 20 s, title: Rest, text: Round done, colors: dodgerblue }
    with:
      coach:
        brief: Buzz to start the round, and set the fan to 25%.
        cues:
          - { devices: phone, action: vibrate, pattern: double, text: Round one }
          - { devices: fan, action: set_speed, speed: 25 }

  - name: round_two
    length: 4 min
    light: *interval_light
    sound:
      brief: Call the same moves and rests.
      cues:
        - { say: Round two. $cardio. Go! }
        - *rest_1
        - *go_2
        - *rest_2
        - *go_3
        - *rest_3
        - *go_4
        - { at: 3 min 40 s, say: Rest. Have some water. }
    screen: *interval_screen
    with:
      coach:
        brief: Buzz to start the round, and set the fan to 50%.
        cues:
          - { devices: phone, action: vibrate, pattern: double, text: Round two }
          - { devices: fan, action: set_speed, speed: 50 }

  - name: round_three
    length: 4 min
    light: *interval_light
    sound:
      brief: Call the same moves and rests, and say that this is the last round.
      cues:
        - { say: Last round. $cardio. Go! }
        - *rest_1
        - *go_2
        - *rest_2
        - *go_3
        - *rest_3
        - *go_4
        - { at: 3 min 40 s, say: That was the last one. Catch your breath. }
    screen: *interval_screen
    with:
      coach:
        brief: Buzz to start the round, and set the fan to 75%.
        cues:
          - { devices: phone, action: vibrate, pattern: double, text: Last round }
          - { devices: fan, action: set_speed, speed: 75 }

  - name: cool_down
    length: 3 min
    light:
      scene: cool_down
      brief: Ease to warm white at 45% over a minute.
      cues:
        - { brightness: 45%, color: warm_white, over: 1 min }
    sound:
      brief: >-
        Calm music at 20%. Call a stretch each minute: walk it off, thigh stretch, forward fold.
      cues:
        - { play: calm, volume: 20% }
        - { at: 5 s, say: "Cool down. Walk it off, and breathe slowly." }
        - { at: 1 min, say: Stretch the front of each thigh. }
        - { at: 2 min, say: "Fold forward, and let your arms hang." }
    screen:
      brief: Show "timer 1 min" for each stretch, with the stretch as its title.
      cues:
        - { show: timer 1 min, title: Walk it off, text: Cool-down }
        - { at: 1 min, show: timer 1 min, title: Thigh stretch, text: Half a minute each side }
        - { at: 2 min, show: timer 1 min, title: Forward fold, text: Cool-down }
    with:
      coach:
        brief: One long buzz, and ease the fan down to 25%.
        cues:
          - { devices: phone, action: vibrate, pattern: long, text: Cool down }
          - { devices: fan, action: set_speed, speed: 25 }

  - name: done
    light: { scene: cool_down, brief: Hold. }
    sound:
      brief: Say well done.
      cues:
        - { say: Workout complete. Well done. }
    screen:
      brief: Show "Well done" over confetti.
      cues:
        - { show: text over confetti, title: Well done, text: "Three rounds, twelve intervals" }
