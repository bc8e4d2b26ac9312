about: Offers transitions, and jumps all the same.
domain: light
platform: matter
manufacturer: Nanoleaf
model: Essentials A19
attributes:
  supported_color_modes: [color_temp, hs, xy]
  supported_features: 32
  min_color_temp_kelvin: 2700
  max_color_temp_kelvin: 6500
lamp:
  longest_fade_ms: 0
