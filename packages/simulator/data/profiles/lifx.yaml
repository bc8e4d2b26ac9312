about: Each call takes 0.3 s to return. Its real state is read at the start of a fade, and at the end.
domain: light
platform: lifx
manufacturer: LIFX
model: LIFX A19
attributes:
  supported_color_modes: [color_temp, hs]
  supported_features: 36
  min_color_temp_kelvin: 1500
  max_color_temp_kelvin: 9000
  effect_list: [effect_colorloop, effect_pulse, effect_stop]
linger_ms: 300
lamp:
  reports_while_fading: actual
