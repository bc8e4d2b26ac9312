combat:
  words:
    [
      combat,
      battle,
      fight,
      attack,
      ambush,
      initiative,
      duel,
      swords clash,
      draw your sword,
      draws his sword,
      draws her sword,
      charges at,
    ]
  main: { color: red, brightness: 55%, effect: pulse }
  music: battle
  ends: [rest]
victory:
  words: [victory, victorious, triumph, you win, you have won]
  burst: { light: celebration, sound: horn }
  ends: [combat, beast, dragon, ghost, raiders]
magic:
  words: [magic, magical, spell, portal, rune, enchanted, arcane, wizard, sorcerer]
  accent: { color: "#a030ff", brightness: 50%, effect: pulse }
  burst: { sound: chimes }
treasure:
  words: [treasure, gold, jewel, hoard, gem]
  accent: { color: gold, brightness: 60%, effect: breathe }
  burst: { sound: chimes }
thunderclap:
  words: [lightning, thunder, thunderclap, explosion, explode, fireball]
  burst: { light: lightning, sound: thunder }
collapse:
  words: [earthquake, collapse, tremor, avalanche, ground shakes, rumble]
  bed: rumble
rest:
  words: [make camp, you rest, long rest, short rest, you sleep, peaceful]
  music: calm
  ends: [combat]
respite:
  words: [respite, truce, surrender]
  ends: [combat]
