switch:
  domains: switch, input_boolean
  about: A smart plug or switch that turns a device's power on and off.
  generic: true
  words: plug, outlet, socket, power strip, unplug
  hints: switch, power, device, appliance
socket:
  domains: switch
  classes: outlet
  names: plug, outlet, socket, power strip
  about: A smart plug that turns a device's power on and off.
  words: unplug, wemo
  hints: switch, power, device, appliance, charge
car_charger:
  domains: switch, sensor, binary_sensor, number
  names: ev, car charger, wallbox, tesla
  about: Charges the battery of the electric car.
  words: charger, charge, electric car
  symptoms: range, top up, road trip, long drive
  hints: car, battery, drive, miles, trip
  examples:
    - The car's battery is nearly empty
engine_heater:
  domains: switch
  names: block heater, engine heater, car heater
  about: Warms the car's engine so that it starts on a freezing morning.
  symptoms: engine, wont start
  hints: car, frost, cold, freezing
  examples:
    - The car will be hard to start in this frost
compressor:
  domains: switch
  names: compressor
  about: An air compressor, for pumping up flat tyres and running air tools.
  symptoms: tyre, tire pressure, tires, flat tire, inflate, pump up, nail gun
  examples:
    - I need to put air in my tyres
energy:
  domains: sensor
  classes: power, energy, current, voltage, monetary, apparent_power
  about: Measures how much electricity is being used, and what drives the bill.
  words: power, energy, electricity, consumption, usage, watts, kwh, kilowatt
  symptoms: bill, consuming, electric
  hints: using, cost, expensive, drawing, wasting, meter
  examples:
    - How much electricity are we using?
solar:
  domains: sensor
  names: solar, pv, photovoltaic, inverter
  like: energy
  about: Measures the electricity that the solar panels on the roof generate.
  symptoms: generating, producing, panels
  hints: roof, sun
  examples:
    - How much power is the sun giving us?
battery:
  domains: sensor, binary_sensor
  classes: battery, battery_charging
  about: Tells how much charge a battery has left, and whether it needs replacing.
  words: battery
  symptoms: chirping, beeping, recharge
  hints: charge, dead, dying, flat, replace, low, juice
  examples:
    - Does anything need new batteries?
network:
  domains: sensor, binary_sensor, switch, button
  classes: connectivity, data_rate, signal_strength
  names: internet, wifi, wi fi, router, modem, broadband
  about: Tells whether the internet connection is up, and how fast it is.
  whole_home: true
  words: network, connection, bandwidth
  symptoms: online, offline, buffering, lag, laggy, website, web, download, stuttering, keeps freezing, keeps dropping, loading, pixelated, ping
  hints: slow, load, streaming
  examples:
    - Why is everything online so slow?
update:
  domains: update
  about: A software update for a device.
  words: update, firmware, upgrade, version
scene:
  domains: scene
  about: A scene that sets the mood of a room.
  generic: true
  words: scene
  hints: mood, ambience, ambiance, atmosphere, mode, activate
script:
  domains: script, automation
  about: A routine that runs several steps.
  generic: true
  words: script, routine, automation
  hints: run, trigger, mode
sensor:
  domains: sensor, binary_sensor, event
  about: A sensor.
  generic: true
  words: sensor
  hints: status, level
