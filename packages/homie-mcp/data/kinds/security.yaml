lock:
  domains: lock
  about: A door lock that keeps the house secure, or lets someone in.
  words: lock, unlock, deadbolt, bolt, latch, padlock, lock up
  symptoms: keys, locked out, let in, let me in, let him in, let her in, let them in, let us in, get in, come in, keep out, secure, burglar, intruder, break in, prowler, stranger, at the door, doorstep, unsafe, barge, disturb
  hints: door, safe, security, leaving, heading out, going out, bedtime, good night, goodnight, going to bed, guest, visitor, cleaner, delivery, arrived, privacy, scared, vacation, away, outside, waiting, knocking, access, turn in, turning in, hit the hay, hit the sack, call it a night, call it a day, off to bed, time for bed, time to sleep, night night, shut eye, heading off, going out, off to work, on my way out, im off, see you later, nobody home, no one home, babysitter, courier, neighbour, porch, suspicious, lurking, alone
  examples:
    - Someone is at the door, let them in
    - I can't get into the house
    - Secure the house for the night
    - I'm leaving for work now
    - I'm worried that someone could break in
    - I don't want anyone to walk in on me
    - My friend has arrived and is waiting outside
    - I think there is someone lurking outside
    - Did I secure the house before I left?
alarm:
  domains: alarm_control_panel
  about: The burglar alarm, armed to protect the house when everyone is away or asleep.
  whole_home: true
  words: alarm, arm, disarm, security system, security
  symptoms: burglar, intruder, break in, thief, thieves, protect, secure
  hints: leaving, heading out, away, vacation, holiday, safe, good night, goodnight, going to bed, im home, back home, turn in, turning in, hit the hay, hit the sack, call it a night, call it a day, off to bed, time for bed, time to sleep, night night, shut eye, heading off, going out, off to work, on my way out, im off, see you later, nobody home, no one home
  examples:
    - We are going away for the weekend
    - Protect the house while we sleep
siren:
  domains: siren
  about: A siren that sounds a loud warning.
  words: siren, alarm
  symptoms: scare off, scare away, panic, wailing
  hints: intruder, emergency
camera:
  domains: camera, image
  about: A camera that shows who or what is there.
  words: camera, cam, cctv, footage, snapshot, surveillance
  hints: who, record, at the door, picture, parcel, package
  examples:
    - Who is outside the front door?
garage_door:
  domains: cover, switch
  classes: garage
  names: garage door, garage opener
  about: The garage door, opened to drive the car in or out.
  words: garage
  symptoms: park, parking, pulling in, pulling into, pulling up, pull in, backing out, back out, car out, car in, car away
  hints: car, drive, driveway, bike, leaving, arriving, almost home, open, close, bins
  examples:
    - I'm arriving home in the car
    - I'm about to drive to work
gate:
  domains: cover, switch
  classes: gate
  names: gate, barrier
  about: A gate that lets cars and visitors onto the property.
  hints: driveway, delivery, courier, van, truck, visitor, car, dog, escape, let in, pulling in, pulling into, pulling up, open, close
  examples:
    - The delivery driver is waiting at the end of the drive
pet_door:
  domains: cover, lock, switch
  names: pet door, cat flap, dog door, doggy door, cat door, pet flap, coop
  about: A flap that lets the cat or dog in and out.
  hints: cat, dog, puppy, kitten, pet, scratching, whining, meowing, go out, outside, chickens
  examples:
    - The dog needs to go outside
cover:
  domains: cover
  like: shade
  about: Something that opens and closes by motor.
  words: cover
  hints: open, close, shut, raise, lower
contact:
  domains: binary_sensor
  classes: door, garage_door, opening, gate, lock
  about: Tells whether a door is open or closed.
  words: door, contact
  symptoms: left open, ajar
  hints: open, closed, shut, draught, draft, secure
  examples:
    - Did I leave anything open?
window_contact:
  domains: binary_sensor
  classes: window
  about: Tells whether a window is open or closed.
  words: window
  symptoms: left open, draught, draft, draughty, drafty
  hints: open, closed, shut, rain, storm
  examples:
    - Did I leave anything open?
    - Could the rain get in anywhere?
occupancy:
  domains: binary_sensor
  classes: motion, occupancy, presence
  about: Tells whether anyone is in the room or moving about.
  words: motion, movement, occupancy, occupied, presence
  symptoms: anyone, anybody, someone, somebody, empty, vacant, footsteps
  hints: free, nobody, moving, intruder, prowler, who, people, in use
  examples:
    - Is there anyone in that room?
    - I think I heard somebody moving around
car_presence:
  domains: binary_sensor, device_tracker
  names: car, vehicle
  about: Tells whether the car is parked at home.
  symptoms: parked
  examples:
    - Is the car at home?
person:
  domains: person, device_tracker
  about: Tells where a person is, and whether they are at home.
  words: person, location, whereabouts
  symptoms: where is, who is home, whos home, home yet, anyone home, left work
  hints: who, where, arrived, away, family, kids
  examples:
    - Has everyone got home yet?
smoke:
  domains: binary_sensor
  classes: smoke, heat
  about: Detects smoke and fire.
  words: smoke, smoke alarm, smoke detector, fire alarm
  symptoms: fire, burning, flames
  hints: alarm, smoky, burnt, emergency
  examples:
    - Is the house on fire?
gas_sensor:
  domains: binary_sensor, sensor
  classes: carbon_monoxide
  names: gas leak, gas detector, gas sensor, carbon monoxide
  about: Detects dangerous gas or carbon monoxide in the air.
  words: co, gas
  symptoms: poisoning, dizzy, nauseous, lightheaded, rotten eggs, fumes, smell gas
  examples:
    - Is there anything poisonous in the air?
gas_valve:
  domains: valve, binary_sensor
  classes: gas
  about: Shuts off or watches the gas supply, for a gas leak.
  whole_home: true
  words: gas
  symptoms: smell gas, gas leak, rotten eggs, sulphur, sulfur, hissing, propane
  hints: earthquake, stove, leak
  examples:
    - I can smell gas in the house
leak:
  domains: binary_sensor
  classes: moisture
  about: Detects a water leak or a flood on the floor.
  words: leak, water leak, flood, moisture
  symptoms: puddle, dripping, overflowing, wet floor
  hints: wet, water, pipe, burst
  examples:
    - Is there water on the floor anywhere?
mailbox:
  domains: binary_sensor, sensor, lock
  names: mailbox, letterbox, postbox, parcel box
  about: The mailbox, where letters and parcels are delivered.
  symptoms: mail, post, postman, mailman, letters, parcel, package
  examples:
    - Has the mail arrived?
doorbell:
  domains: binary_sensor, event
  classes: doorbell
  names: doorbell, ding
  about: Tells when someone rang the doorbell.
  symptoms: rang, at the door, visitor
