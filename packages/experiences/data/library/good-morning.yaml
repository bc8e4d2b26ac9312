name: Good Morning
intention: Wake the room as a sunrise would, slowly enough that nobody is startled.
phrases: [goodmorning, wake me up, wake up, rise and shine]
purpose: wake_up
usual_room: bedroom
longest: 1 h
second_room_lag: 2 min
compensate: false

parameters:
  halfway: { default: 35%, about: Brightness after five minutes. }
  peak: { default: 80%, about: Brightness after ten minutes. }
  white: { default: bright_white, about: The colour it ends on. }
  first_volume: { default: 15% }
  last_volume: { default: 40%, about: Volume after eight minutes. }
  first_music: { default: gentle }
  later_music: { default: upbeat }
  blinds:
    {
      default: left,
      about: Whether the blinds are left alone or opened.,
      choices: { left: [], opened: [blinds, blinds open] },
    }

variations:
  - when: { weather: [cloudy, rainy, snowy, stormy] }
    because: It is grey outside, so the lamps make all of the daylight.
  - when: { weather: clear, sun: up }
    because: The sun is out, so the lamps leave some of the work to it.
    set: { halfway: 30%, peak: 70%, white: neutral_white }
  - when: { sleep: poor }
    because: You slept badly, so it starts more softly.
    set: { halfway: 20%, first_volume: 10%, last_volume: 30% }
  - when: { day: weekend }
    because: It is the weekend, so everything is gentler.
    set:
      {
        halfway: 20%,
        peak: 55%,
        white: warm_white,
        first_volume: 10%,
        last_volume: 25%,
        later_music: relaxed,
      }
  - when: { someone_up: true }
    because: Someone is already up, so the wake phase is skipped.
    start_at: transition

phases:
  - name: wake
    length: 5 min
    light:
      scene: sunrise
      brief: Begin at 5% in warm orange, and rise steadily to $halfway in soft yellow.
      cues:
        - { brightness: 5%, color: warm_orange }
        - { brightness: $halfway, color: soft_yellow, over: 5 min }
    sound:
      brief: Start $first_music music at $first_volume, and raise it to $last_volume over eight minutes.
      cues:
        - { play: $first_music, volume: $first_volume }
        - { volume: $last_volume, over: 8 min }
    screen:
      brief: Show the weather.
      cues:
        - { show: weather }
    with:
      climate:
        brief: Warm the room by a degree.
        cues:
          - { devices: thermostat, action: change_temperature, by: 1 C }

  - name: transition
    length: 5 min
    light:
      scene: daybreak
      brief: Rise to $peak in $white over five minutes.
      cues:
        - { brightness: $peak, color: $white, over: 5 min }
    sound:
      brief: Turn to $later_music music.
      cues:
        - { play: $later_music }
    screen:
      brief: Show today's calendar.
      cues:
        - { show: calendar }
    with:
      climate:
        when: { sun: up, parameters: { blinds: opened } }
        brief: Open the blinds.
        cues:
          - { devices: blind, action: open }
      scent:
        brief: Diffuse for ten minutes.
        cues:
          - { action: diffuse, minutes: 10 }

  - name: active
    light:
      scene: daylight
      brief: Hold.
    with:
      haptics:
        brief: One rising vibration, for whoever has slept through the light.
        cues:
          - { action: vibrate, pattern: rising, text: Good morning }
