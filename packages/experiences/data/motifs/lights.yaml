torches:
  words: [torch, torchlight, torchlit, brazier, lantern, sconce, lamp, lights]
  main: { color: deep_orange, brightness: 35%, effect: flicker }
  ends: [darkness]
  leaves: darkness
candles:
  words: [candle, candlelight, candlelit]
  main: { color: amber, brightness: 22%, effect: flicker }
  ends: [darkness]
  leaves: darkness
fire:
  words: [fire, campfire, bonfire, fireplace, hearth, flame, blaze, embers]
  main: { color: warm_orange, brightness: 45%, effect: flicker }
  bed: fire
  ends: [darkness]
  leaves: darkness
darkness:
  words: [darkness, pitch black, pitch dark, blackness, goes dark, goes black, lightless]
  main: { color: "#2030a0", brightness: 3%, effect: none }
  ends: [torches, candles, fire]
