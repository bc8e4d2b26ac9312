about: Reports seven seconds late, when the call that caused the change is no longer on it.
domain: light
platform: zwave_js
manufacturer: Inovelli
model: LZW42
bridge: Z-Wave Controller
attributes:
  supported_color_modes: [color_temp, hs]
  supported_features: 32
  min_color_temp_kelvin: 2700
  max_color_temp_kelvin: 6500
latency_ms: 300
report_delay_ms: 7000
