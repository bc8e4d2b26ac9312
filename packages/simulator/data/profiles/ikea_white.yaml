about: As ikea, with whites only. During a fade it reports the value that it started from.
domain: light
platform: zha
manufacturer: IKEA of Sweden
model: TRADFRI bulb E27 WS opal 980lm
bridge: Zigbee Coordinator
attributes:
  supported_color_modes: [color_temp]
  supported_features: 40
  min_color_temp_kelvin: 2202
  max_color_temp_kelvin: 4000
lamp:
  brightness_jumps_with_color: true
  frozen_while_color_fades: true
  reports_while_fading: start
