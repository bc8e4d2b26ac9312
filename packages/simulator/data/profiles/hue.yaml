about: One bridge takes ten commands a second. The rest are tried again, and arrive late and out of order.
domain: light
platform: hue
manufacturer: Signify Netherlands B.V.
model: Hue color lamp
bridge: Hue Bridge
attributes:
  supported_color_modes: [color_temp, xy]
  supported_features: 44
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6535
  effect_list: ["off", candle, fire, sunrise, sunset]
rate_limit: { commands: 10, per_ms: 1000, excess: retried }
lamp:
  longest_fade_ms: 6000000
  effect_discards_color: true
