about: Switched off during a fade, it comes back on ten seconds later.
domain: light
platform: zha
manufacturer: sengled
model: E11-N1EA
bridge: Zigbee Coordinator
attributes:
  supported_color_modes: [color_temp, xy]
  supported_features: 40
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6500
lamp:
  relights_after_ms: 10000
