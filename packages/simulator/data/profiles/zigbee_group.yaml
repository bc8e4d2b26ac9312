about: A Zigbee group, which is one light with no members to see. The whole network takes eight broadcasts in nine seconds.
domain: light
platform: zha
manufacturer: Silicon Labs
model: Group
bridge: Zigbee Coordinator
attributes:
  supported_color_modes: [color_temp, xy]
  supported_features: 40
  min_color_temp_kelvin: 2000
  max_color_temp_kelvin: 6535
rate_limit: { commands: 8, per_ms: 9000, excess: refused }
lamp:
  starts_at_last_level: true
