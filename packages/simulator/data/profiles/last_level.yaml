about: From dark it lights at its last level, and only then goes where it was sent.
domain: light
platform: mqtt
manufacturer: MiLight
model: RGB+CCT bulb
attributes:
  supported_color_modes: [color_temp, rgb]
  supported_features: 32
  min_color_temp_kelvin: 2700
  max_color_temp_kelvin: 6500
lamp:
  starts_at_last_level: true
