about: No transitions. Never shines or reports below 10%.
domain: light
platform: wiz
manufacturer: WiZ
model: SHRGB1C
attributes:
  supported_color_modes: [color_temp, rgbww]
  supported_features: 4
  min_color_temp_kelvin: 2200
  max_color_temp_kelvin: 6500
  effect_list: [Candlelight, Fireplace, Ocean, Party]
lamp:
  floor_percent: 10
