about: A fade lasts 65 s at most, however long it was asked to be.
domain: light
platform: wled
manufacturer: WLED
model: FOSS
attributes:
  supported_color_modes: [rgb]
  supported_features: 36
  effect_list: [Solid, Breathe, Candle, Colorloop, Fire 2012, Lightning, Strobe]
lamp:
  longest_fade_ms: 65000
