about: As wiz, but reports the level that it was asked for while it shines at 10%.
domain: light
platform: wiz
manufacturer: WiZ
model: SHTW1C
attributes:
  supported_color_modes: [color_temp]
  supported_features: 0
  min_color_temp_kelvin: 2700
  max_color_temp_kelvin: 6500
lamp:
  floor_percent: 10
  hides_floor: true
