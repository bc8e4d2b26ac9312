about: Reads its volume back one point low.
domain: media_player
platform: dlna_dmr
manufacturer: Generic
model: Network speaker
attributes:
  device_class: speaker
volume:
  step_percent: 1
  reads_low_by_percent: 1
