about: Is asked every ten seconds, and tells whatever level a fade has reached.
domain: light
platform: tplink
manufacturer: TP-Link
model: KL130
attributes:
  supported_color_modes: [color_temp, hs]
  supported_features: 32
  min_color_temp_kelvin: 2500
  max_color_temp_kelvin: 9000
poll_ms: 10000
lamp:
  reports_while_fading: actual
