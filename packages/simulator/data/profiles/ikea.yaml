about: Brightness jumps when it comes with a colour. During a colour fade every command is dropped, even off. A second fade to off lights it.
domain: light
platform: mqtt
manufacturer: IKEA
model: TRADFRI bulb E27 CWS 806lm
bridge: Zigbee2MQTT Bridge
attributes:
  supported_color_modes: [color_temp, xy]
  supported_features: 40
  min_color_temp_kelvin: 2202
  max_color_temp_kelvin: 4000
lamp:
  brightness_jumps_with_color: true
  frozen_while_color_fades: true
  second_fade_out_relights: true
