beast:
  words: [growl, snarl, roar, beast, monster, creature, wolf, wolves, bear, troll, ogre, something stirs]
  leaves: respite
  bed: rumble
dragon:
  words: [dragon, wyrm, wyvern, demon]
  leaves: respite
  accent: { color: red, brightness: 60%, effect: pulse }
  bed: rumble
ghost:
  words: [ghost, ghostly, spirit, wraith, spectre, specter, phantom, undead, skeleton, zombie, haunted, lich]
  leaves: respite
  accent: { color: aquamarine, brightness: 25%, effect: breathe }
  bed: wind
raiders:
  words: [goblin, orc, bandit, kobold, spider]
  leaves: respite
  accent: { color: chartreuse, brightness: 30%, effect: pulse }
  bed: rumble
fairies:
  words: [fairy, faerie, pixie, wisp, firefly, elf, elves]
  accent: { color: violet, brightness: 40%, effect: breathe }
  bed: chimes
birds:
  words: [bird, birdsong]
  bed: birds
crowd:
  words: [crowd, throng, mob, audience]
  bed: crowd
