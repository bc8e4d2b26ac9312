# What is known of real devices, from Home Assistant's source and its users' reports.
# Every rule that matches a device applies, in order; those in homie.yaml come last.
# docs/timeline.md explains each key.

quirks:
  # Signify's advice for one bridge. Past it, commands arrive late and out of order.
  - integration: hue
    pace: { commands: 10, per: 1 s }
  - integration: hue
    model: [Room, Zone]
    pace: { commands: 1, per: 1 s, name: groups }

  # A mesh has little room, whichever software runs it.
  - integration: [zha, mqtt, deconz, tradfri, zwave_js]
    pace: { commands: 10, per: 1 s }
  # A Zigbee group is sent a broadcast, and the whole network takes about eight in nine seconds.
  - integration: [zha, mqtt, deconz]
    model: Group
    fades_from_off: false
    pace: { commands: 6, per: 9 s, name: broadcasts }
  # Zigbee2MQTT's fade to off overwrites the level that the bulb remembers.
  - integration: mqtt
    fades_to_off: false
  - maker: MiLight
    fades_from_off: false

  # Brightness jumps if it comes with a colour, a colour fade makes the bulb deaf even to "off",
  # and a second fade to off can light it.
  - maker: IKEA
    fades_color: false
    fades_to_off: false
  # Switched off during a fade, it can come back on.
  - maker: Sengled
    longest_transition: 0
  # Many offer transitions and then jump, or take far too long.
  - integration: matter
    longest_transition: 0
  - integration: wled
    longest_transition: 65 s

  # Older versions switch off when asked for less.
  - integration: tuya
    lowest_brightness: 12%
  # Govee's cloud makes a device unavailable once it has had more.
  - integration: govee
    pace: { commands: 10, per: 1 min }

  # These report only when they are asked.
  - integration: tplink
    report_delay: 15 s
  - integration: [spotify, denonavr]
    report_delay: 35 s
  # Its volume has thirty steps.
  - integration: alexa_media
    tolerance: 2%

# Lamps' own effects that do not flash. Case and punctuation are ignored.
effects:
  [
    aurora,
    breathe,
    candle,
    candlelight,
    candle multi,
    colorloop,
    color loop,
    cozy,
    effect colorloop,
    fire,
    fire 2012,
    fire flicker,
    fireplace,
    forest,
    glisten,
    ocean,
    opal,
    pastel colors,
    prism,
    rainbow,
    relax,
    romance,
    sunbeam,
    sunrise,
    sunset,
    underwater,
  ]

# What integrations call having no effect, best first.
no_effect: ["off", none, solid, stop effect, effect stop, no effect]
