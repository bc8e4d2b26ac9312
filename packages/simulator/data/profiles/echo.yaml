about: Rounds its volume to one of thirty steps, and reports through a cloud.
domain: media_player
platform: alexa_media
manufacturer: Amazon
model: Echo Dot
attributes:
  device_class: speaker
report_delay_ms: 1000
volume:
  step_percent: 3.3333
