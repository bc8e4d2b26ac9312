about: Is asked every thirty seconds.
domain: media_player
platform: denonavr
manufacturer: Denon
model: AVR-X1700H
attributes:
  device_class: speaker
poll_ms: 30000
