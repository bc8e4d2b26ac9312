light:
  domains: light
  everyday: true
  about: A lamp that makes a dark room brighter, or dims it, for seeing, reading and mood.
  words: light, lamp, lighting, bulb, brightness, brighten, dim, dimmer, illuminate, illumination, lights out, luminosity, hue, colour, color, sconce, chandelier, spotlight, downlight
  symptoms: dark, darker, darken, darkness, gloomy, gloom, murky, dingy, dusky, pitch black, bright, brighter, too bright, blinding, dazzling, harsh, cant see, cannot see, can not see, hard to see, barely see, hardly see, see better, see anything, see a thing, squinting, eye strain, shadow, shadowy, ambience, ambiance, romantic, mood, glow, lit, candlelit, stumbling, tripping, bumping into, cave, dungeon, tomb, black as, in the dark, cant read, cant make out, glaring, spooky, creepy, flashlight, torch, sunglasses, feel my way, interrogation, turn in, turning in, hit the hay, hit the sack, call it a night, call it a day, off to bed, time for bed, time to sleep, night night, shut eye
  hints: read, book, see, eyes, cosy, cozy, atmosphere, headache, migraine, bedtime, sleep, good night, goodnight, night, sunset, dusk, homework, study, party, relax, cant find, red, blue, green, yellow, purple, pink, orange, white, softer, movie, nap, wake, leaving, going to bed, page, print, sewing, knitting, puzzle, drawing, painting, makeup, dull, dreary, drab, evening, intimate, date night, look for, find, empty room, wasting, im home, heading off, going out, off to work, on my way out, im off, see you later, nobody home, no one home
  examples:
    - It is too dark in this room
    - I can't see a thing
    - It is far too bright and it hurts my eyes
    - Set a soft, cosy mood for the evening
    - I want to read my book
    - I'm going to bed now
    - I can't find my way at night
    - Make the room a different colour
    - It's getting dark outside
    - I am straining my eyes to see what I am doing
    - I keep walking into the furniture
    - It feels dull and dreary in here
    - Nobody is using that room any more
    - I have a headache and need it softer on the eyes
    - I just got home and the house is black
plugged_light:
  domains: switch, input_boolean
  names: light, lamp, lighting, led, lantern, nightlight, floodlight, chandelier, sconce
  like: light
  about: A lamp on a plug, that makes a dark place brighter.
night_light:
  domains: light, switch
  names: night light, nightlight
  like: light
  about: A faint light for finding the way at night, or for a child who fears the dark.
  symptoms: afraid of the dark, scared of the dark, monsters, nightmare, middle of the night
  examples:
    - My child is scared to sleep in the dark
festive_lights:
  domains: light, switch
  names: christmas, xmas, holiday, wreath, halloween, fairy, festive, decorations
  about: Festive lights and decorations for Christmas and the holidays.
  symptoms: santa, merry, twinkle, sparkle, season, yuletide, trick or treat
  hints: tree, cheer, december, celebrate, light
  examples:
    - Get the house into the holiday spirit
grow_light:
  domains: light, switch
  names: grow light, grow lamp, plant light
  about: A lamp that helps indoor plants and seedlings to grow.
  symptoms: seedling, houseplant, indoor plants, sprouts
  hints: plant, herbs, sun, light
  examples:
    - My indoor plants are not getting enough sun
shade:
  domains: cover
  classes: blind, curtain, shade, shutter
  names: blind, curtain, shade, shutter, drape, roller, blackout, louvre
  everyday: true
  about: A window covering that lets daylight in, blocks the sun's glare, and gives privacy.
  words: slats, window covering, venetian
  symptoms: glare, glaring, sun, sunlight, sunshine, daylight, natural light, privacy, private, neighbour, neighbor, see in, see inside, look in, looking in, peek, peering, staring, nosy, view, see outside, look outside, look out, reflection, streetlight, undress, get dressed, get changed, naked, sunbeam, sun in my eyes, washed out, passersby, fishbowl, on display, peeping, fading, let the light in, let light in, morning light, moonlight, headlights
  hints: bright, too bright, blinding, dazzling, dark, darker, darken, window, nap, morning, sunrise, eyes, movie, sleep, passers, street, open, close, raise, lower, draw, stars, sunset, garden, laptop, monitor, screen, sleep in, lie in
  examples:
    - The sun is shining in my face
    - People outside can see into the house
    - Let some daylight in
    - I can't see the screen for the reflection
    - I need the room dark for a nap
    - I want to see what is outside the window
    - The afternoon sun is heating up the room
    - I feel exposed to the street
awning:
  domains: cover
  classes: awning
  names: awning, pergola, canopy, parasol, sail
  about: An awning that gives shade from the sun and shelter from the rain outdoors.
  symptoms: sunburn, sunburnt, shade, shelter
  hints: sun, rain, wind, glare, outside, outdoor, terrace
  examples:
    - The sun is beating down on us outside
illuminance:
  domains: sensor, binary_sensor
  classes: illuminance, light
  about: Measures how bright or dark it is.
  words: lux, light level, illuminance, how bright, how dark
  hints: bright, dark, brightness, daylight
