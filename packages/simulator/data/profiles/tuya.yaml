about: No transitions. Commands and reports go through a cloud.
domain: light
platform: tuya
manufacturer: Tuya
model: Smart Bulb RGBCW
attributes:
  supported_color_modes: [color_temp, hs]
  supported_features: 0
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6500
latency_ms: 400
report_delay_ms: 800
