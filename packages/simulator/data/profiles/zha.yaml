about: Fades up from dark in its old colour. Shows the target during a fade, and hides a change by hand until after it.
domain: light
platform: zha
manufacturer: innr
model: RB 285 C
bridge: Zigbee Coordinator
attributes:
  supported_color_modes: [color_temp, xy]
  supported_features: 40
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6535
lamp:
  starts_in_last_color: true
  hides_hand_while_fading: true
