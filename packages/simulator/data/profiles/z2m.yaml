about: Reports the target, then values in between, then the target again. After a fade to off it remembers the lowest level.
domain: light
platform: mqtt
manufacturer: Innr
model: RB 285 C
bridge: Zigbee2MQTT Bridge
attributes:
  supported_color_modes: [color_temp, xy]
  supported_features: 44
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6535
  effect_list: [blink, breathe, okay, colorloop, stop_effect]
report_delay_ms: 100
lamp:
  reports_while_fading: in_between
  forgets_level_on_fade_out: true
