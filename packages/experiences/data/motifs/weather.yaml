water:
  words: [drip, droplet, water, trickle, puddle, waterfall, stream, flooded]
  accent: { color: "#2060ff", brightness: 25%, effect: pulse }
  bed: drips
rain:
  words: [rain, rainy, drizzle, downpour, raindrop]
  accent: { color: steelblue, brightness: 25%, effect: breathe }
  bed: rain
  scene: rain
storm:
  words: [storm, stormy, thunderstorm, tempest, hurricane]
  main: { color: "#b0c0ff", brightness: 10%, effect: lightning }
  bed: rain
  scene: storm
  burst: { sound: thunder }
wind:
  words: [wind, windy, gale, breeze, gust]
  bed: wind
mist:
  words: [mist, misty, fog, foggy, haze, smoke]
  main: { effect: breathe }
snow:
  words: [snow, snowy, blizzard, frost, ice, icy, frozen]
  main: { color: "#cfe6ff", brightness: 50% }
  bed: wind
night:
  words: [night, midnight, moon, moonlight, moonlit, stars, starry, nightfall]
  main: { color: "#3048c0", brightness: 12% }
  scene: stars
  ends: [day, dusk]
dusk:
  words: [dusk, sunset, twilight, evening, sun sets]
  main: { color: "#ff6a3c", brightness: 30% }
  ends: [day, night]
day:
  words: [dawn, sunrise, daylight, daybreak, sunlight, sunshine, sunny, noon, sun rises]
  main: { color: soft_yellow, brightness: 70% }
  ends: [night, dusk, darkness]
