about: Cuts the volume to a whole percent, so 29, 57 and 58 each lose a point.
domain: media_player
platform: squeezebox
manufacturer: Logitech
model: Squeezebox Radio
attributes:
  device_class: speaker
volume:
  truncates: true
