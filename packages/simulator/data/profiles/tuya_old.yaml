about: As tuya, and switches off when asked for less than 12%.
domain: light
platform: tuya
manufacturer: Tuya
model: Smart Bulb
attributes:
  supported_color_modes: [color_temp, hs]
  supported_features: 0
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6500
latency_ms: 400
report_delay_ms: 800
lamp:
  off_below_percent: 12
