about: No transitions. Brightness is cut to a whole percent, so the two lowest levels are dark.
domain: light
platform: govee_light_local
manufacturer: Govee
model: H6008
attributes:
  supported_color_modes: [color_temp, rgb]
  supported_features: 0
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 9000
lamp:
  whole_percent: true
