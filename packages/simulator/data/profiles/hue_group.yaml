about: A Hue room or zone, given members. One bridge takes one group command a second.
domain: light
platform: hue
manufacturer: Signify Netherlands B.V.
model: Room
bridge: Hue Bridge
attributes:
  supported_color_modes: [color_temp, xy]
  supported_features: 40
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6535
  is_hue_group: true
rate_limit: { commands: 1, per_ms: 1000, excess: retried }
