dungeon:
  words: [dungeon, crypt, catacomb, tomb, cell, prison, vault, corridor, underground, cellar]
  main: { color: deep_orange, brightness: 18% }
  bed: rumble
  scene: dungeon
cave:
  words: [cave, cavern, grotto, tunnel, mine shaft, mines, chasm, lair]
  main: { color: slateblue, brightness: 12% }
  bed: drips
  scene: dungeon
forest:
  words: [forest, woods, woodland, grove, glade, jungle, trees, thicket, clearing in]
  main: { color: "#2fbf5a", brightness: 35%, effect: breathe }
  accent: { color: "#a8f0c0", brightness: 25%, effect: breathe }
  bed: birds
  scene: forest
swamp:
  words: [swamp, marsh, bog, fen, mire]
  main: { color: olivedrab, brightness: 20%, effect: breathe }
  bed: drips
  scene: forest
tavern:
  words: [tavern, inn, pub, alehouse, feast, banquet]
  main: { color: amber, brightness: 50%, effect: flicker }
  bed: crowd
  scene: fireplace
town:
  words: [town, city, market, village, marketplace, bazaar, harbour, harbor, arena]
  main: { color: soft_yellow, brightness: 65% }
  bed: crowd
  scene: victorian
castle:
  words: [castle, palace, throne, fortress, citadel, great hall, tower]
  main: { color: gold, brightness: 45% }
  accent: { color: crimson, brightness: 40% }
  bed: pad
  scene: renaissance
temple:
  words: [temple, shrine, chapel, cathedral, altar, sanctuary, library, ruins]
  main: { color: lavender, brightness: 35% }
  accent: { color: gold, brightness: 45%, effect: breathe }
  bed: pad
  scene: renaissance
sea:
  words: [sea, ocean, ship, deck, waves, shore, beach, coast, lighthouse, lake, river, underwater]
  main: { color: "#1c7ed6", brightness: 35%, effect: breathe }
  accent: { color: turquoise, brightness: 45%, effect: breathe }
  bed: wind
  scene: stars
mountain:
  words: [mountain, peak, summit, cliff, glacier, ridge]
  main: { color: cool_white, brightness: 60% }
  accent: { color: lightskyblue, brightness: 45% }
  bed: wind
  scene: stars
desert:
  words: [desert, dune, wasteland, sands, canyon]
  main: { color: soft_orange, brightness: 75% }
  bed: wind
  scene: sunrise
meadow:
  words: [meadow, field, plains, garden, valley, farm, orchard]
  main: { color: "#d8f080", brightness: 65% }
  bed: birds
  scene: sunrise
volcano:
  words: [volcano, lava, magma, inferno, forge, abyss]
  main: { color: "#ff2a00", brightness: 45%, effect: breathe }
  bed: rumble
  scene: fireplace
space:
  words: [outer space, spaceship, starship, galaxy, nebula, orbit, void]
  main: { color: indigo, brightness: 15% }
  accent: { color: cyan, brightness: 30%, effect: breathe }
  bed: pad
  scene: stars
