about: Ten requests a minute. After one more it is unavailable for a minute.
domain: light
platform: govee
manufacturer: Govee
model: H6159
attributes:
  supported_color_modes: [color_temp, hs]
  supported_features: 0
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 9000
latency_ms: 500
rate_limit: { commands: 10, per_ms: 60000, excess: unavailable }
lamp:
  whole_percent: true
