# English. docs/requests.md describes each section.
# A list is phrases with commas between. (this|that) is a choice, and [this] is optional.

plural_endings: [s]
head_noun: last

numbers:
  {
    zero: 0,
    one: 1,
    two: 2,
    three: 3,
    four: 4,
    five: 5,
    six: 6,
    seven: 7,
    eight: 8,
    nine: 9,
    ten: 10,
    eleven: 11,
    twelve: 12,
    thirteen: 13,
    fourteen: 14,
    fifteen: 15,
    sixteen: 16,
    seventeen: 17,
    eighteen: 18,
    nineteen: 19,
    twenty: 20,
    thirty: 30,
    forty: 40,
    fifty: 50,
    sixty: 60,
    seventy: 70,
    eighty: 80,
    ninety: 90,
    hundred: 100,
    thousand: 1000,
  }

words:
  grammar:
    filler: >-
      [hey|hi|ok|okay] (homie|kai|lux|computer|assistant|alexa|google|siri), hey, ok, okay, oh, um, uh, well,
      [right] now, right away, immediately, at once, quickly, just, also, too, as well, again, for (me|us),
      thanks, thank you, cheers, actually, currently, at the moment, completely, fully, entirely, totally,
      yes or no, level, levels, setting, value
    lead: >-
      please, pls, plz, kindly, (can|could|would|will) (you|u), can we, (can|could) (i|we) (have|get),
      (i|we) (want|need|would like) [you to], (id|wed) like [you to], lets, go ahead and, do me a (favor|favour) [and],
      (if|when) you (can|could|would), if you dont mind, be so kind as to
    article: the, the current, a, an, my, our, your, some, this, that, these, those, me, us, smart
    own: my, our
    all: all, all of, every, each, both, both of, every single, each and every, the whole, the entire, everything, everything else
    everywhere: >-
      everywhere, [all over|throughout|around|across] (the|my|our|this) [whole|entire] (house|home|flat|apartment|place),
      house, whole (house|home), (every|each) room, all [the] rooms, all over, inside, indoors
    here: here, [in|over] here, (this|the|my|the current) (room|area|space)
    it: it, them, they, this, that, itself
    its: its, their
    and: and, then, and then, after that, plus, "&"
    except: except, except for, but, but not, apart from, other than, besides, excluding, aside from, but (leave|keep)
    never: dont, do not, not, never, no, cant, cannot, wont, shouldnt, didnt, doesnt, isnt, arent, without, nor, unless
    link: of, from, near, next to, beside, behind, under, above, inside, within, located in, (that|which) (is|are) in
    on: "on"
    to: to, into, until it is
    by: by
    at: at, with
    in: in, after
    for: for, for the next
    over: over, over the next, over the course of, during
    little: a [little|tiny] bit [more], a little [more], a (touch|tad|notch|smidge), slightly, somewhat, a bit further
    lot: a lot [more], much, way, lots, far
    # Everyday words, which make no order until a device is named.
    weak: get, give, bring, move, put, pull, roll, make, on, off, up, down, more, less, cut, kill, drop, lift, last, find, return, end, finish, draw, push, back (on|off|up|down)
    lamps_only: out
    slowly: slowly, gradually, gently, fade, fade (in|out|up|down)

  question:
    what: >-
      what, whats, what is, how, hows, where, wheres, when, whens, (tell|show|read) (me|us) [about], read [out], check, check on, list all,
      (i|we) (want|would like) to know, status, state, how much [water], how (warm|hot|cold|cool|humid|bright|loud|open|far open|fast),
      what (time|day|date) is it, what time
    which: which, which of, who, whos, what (devices|things), (what|which) rooms have
    count: how many, how many of, count, the number of
    whether: >-
      (tell me|check|see|know|let me know) (if|whether), do you know [if|whether], did (i|we|you|someone|anyone) [leave|forget],
      have (i|we) left, do (i|we) have, does, do, has, have
    is: is, are, am
    tells: its, it is, theyre, theres
    will: >-
      will, will it be, going to [be], gonna [be], be, forecast, outlook, expected, (do|will) (i|we) need,
      should (i|we) (take|bring), (a|any) chance of
    filler: >-
      there, still, current, like, left, been, getting, doing, looking, reading, using, used, use, turned, switched, turn, already,
      detected, detecting, remaining, (item|items|thing|things|entries), [in] total, says, say, i, we, going on, making, being, really
    any: any, any of, anything, anyone, anybody, someone, somebody, something
    or: or
    above: above, over, (more|higher|greater|warmer|hotter) than, ">"
    below: below, under, (less|lower|colder|cooler) than, "<"

  answer:
    none: no, nope, none, neither, none of them, neither of them, nothing, no thanks
    cancel: never mind, nevermind, forget (it|that), cancel (that|it|this), scratch that, leave it
    filler: 1, ones, i mean, i meant, only, yes
    first: first
    second: second
    third: third
    last: last

  verb:
    set: to (turn|switch|set), turn, switch, set, put, make, change, adjust, get, give, bring, flip, flick, roll, pull, move, fade, (heat|cool|warm), color, colour
    on: >-
      on, back on, power (on|up), activate, enable, light up, fire up, boot up, illuminate, fade in, (transition|change|switch) to scene
    off: "off, back off, out, power (off|down), shut down, deactivate, disable, kill, cut, extinguish, fade out"
    toggle: toggle
    up: >-
      up, back up, increase, raise, boost, bump, crank, pump, higher, more, lift, brighten, brighter, lighter, louder, faster, speed up,
      warmer, hotter, (warm|heat) up, fade up
    down: >-
      down, back down, decrease, lower, reduce, drop, lessen, less, dim, dimmer, darken, darker, quieter, softer, quieten, soften,
      slower, slow down, cooler, colder, cool down, fade down
    open: open, extend
    close: close, shut, draw, retract
    lock: lock, secure, bolt
    unlock: unlock, unbolt
    start: start, start up, begin, run, launch, execute, trigger, initiate
    stop: stop, stop playing, end, finish
    play: play, resume, unpause, continue, (start|keep|continue|resume) playing
    pause: pause, halt, freeze
    next: next, skip, skip (ahead|forward), go to [the] next
    previous: previous, go back, skip back, back (a|1), replay, last, go to [the] (previous|last)
    mute: mute, silence
    unmute: unmute
    shuffle: shuffle
    clean: clean, clean up, vacuum, hoover, sweep
    mow: mow
    dock: >-
      dock, recall, recharge, (return|go|come|head) [back] (home|to [the|its|your] [charging] (base|dock|station|charger|base station)), return
    locate: locate, find
    arm: arm
    disarm: disarm
    press: press, push
    oscillate: oscillate

  property:
    brightness: brightness, intensity, light level, illuminance, how bright, dim, dimmer, darken, darker, brighten, brighter, lighter
    color: color, colour, colors, colours, colored, coloured, hue, (color|colour) (temperature|temp)
    warmth: warmer, hotter, cooler, colder, (warm|heat) up, cool down, warmth
    temperature: temperature, temperatures, temp, hot, cold, warm, chilly, how (warm|hot|cold|cool), (warmer|hotter|colder|cooler) than, how many degrees
    setpoint: target [temperature], setpoint, set point, (is|currently) set (to|at)
    volume: volume, sound, loudness, how loud, louder, quieter, softer, quieten
    speed: speed, how fast, faster, slower, speed up, slow down
    position: position, how [far] open
    tilt: tilt, slats
    humidity: humidity, how humid
    battery: battery, batteries, charge, battery (life|percentage|charge)
    power: power, power (usage|consumption|draw), watts, wattage
    energy: energy, energy (usage|consumption), electricity
    carbon_dioxide: co2, carbon dioxide
    water: how much water, water (usage|use|consumption)
    pressure: pressure, air pressure
    mode: mode

  state:
    on: "on, running, active, lit, cleaning, mowing, heating, cooling, alarming, going off, triggered, occupied, watering, enabled"
    off: "off, out, inactive, clear, disabled"
    open: open, opened, up
    closed: closed, shut, down, close, drawn
    locked: locked, secure
    unlocked: unlocked
    playing: playing
    paused: paused
    stopped: stopped, idle
    home: home, at home
    away: away
    docked: docked, charging
    low: low, running low, flat, dead
    armed: armed
    disarmed: disarmed
    unavailable: unavailable, offline, unreachable, not responding

  unit:
    percent: "%, percent, per cent, pct, percentage points"
    degree: ° [c|f], degree, degrees [celsius|centigrade|fahrenheit|c|f], celsius, fahrenheit
    kelvin: "[°|degrees] (k|kelvin)"
    second: second, seconds, sec, secs
    minute: minute, minutes, min, mins
    hour: hour, hours, hr, hrs

  level:
    most: max, maximum, full, highest, brightest, all the way, full (blast|power), as (bright|loud|high|fast) as (possible|it goes)
    high: high
    half: half, halfway, half way, medium
    quarter: quarter
    low: low
    least: min, minimum, lowest, dimmest, as (dim|low) as (possible|it goes)

  topic:
    time: what time is it, the [current] time
    date: what (day|date) is it, (the|todays) date, day is (it|today)
    sunrise: sunrise, [the] sun (rise|come up)
    sunset: sunset, [the] sun (set|go down)
    weather: weather, weather (report|conditions), forecast, outlook
    rain: rain, raining, rainy, rains, umbrella, raincoat, showers, drizzle
    snow: snow, snowing, snowy, snows
    sun: sunny, sunshine, the sun (out|shining)
    cloud: cloudy, overcast, foggy
    wind: windy
    storm: storm, storms, stormy, thunder, thunderstorm, thunderstorms

  day:
    now: at present
    today: today, todays, tonight, this (morning|afternoon|evening), later [today]
    tomorrow: tomorrow [morning|afternoon|evening|night], tomorrows
    week: (this|the) week, the next few days, coming up, upcoming
    weekend: (this|the) weekend
    next: next
    monday: monday
    tuesday: tuesday
    wednesday: wednesday
    thursday: thursday
    friday: friday
    saturday: saturday
    sunday: sunday

nouns:
  everything: { one: device, many: "everything, everything else, devices" }
  light: { one: "light, bulb, light bulb", many: "lights, lighting, bulbs, light bulbs" }
  lamp: { one: lamp, many: lamps }
  switch: { one: switch, many: switches }
  plug: { one: "plug, outlet, socket, plug socket", many: "plugs, outlets, sockets" }
  fan: { one: fan, many: fans }
  cover: { one: "cover, window covering", many: "covers, window coverings" }
  blind: { one: "[window] (blind|shade)", many: "[window] (blinds|shades)" }
  curtain: { one: "curtain, drape", many: "curtains, drapes" }
  shutter: { one: shutter, many: shutters }
  awning: { one: awning, many: awnings }
  window: { one: window, many: windows }
  door: { one: door, many: doors }
  garage_door: { one: garage door, many: garage doors }
  gate: { one: gate, many: gates }
  lock: { one: "lock, deadbolt", many: "locks, deadbolts" }
  valve: { one: "[water] valve", many: "[water] valves" }
  water: { one: water }
  thermostat: { one: "thermostat, hvac, climate [control]", many: thermostats }
  heating: { one: "heating, heat, heater, radiator, furnace, central heating", many: "heaters, radiators" }
  cooling: { one: "ac, a c, air con, aircon, air conditioning, air conditioner, cooling" }
  water_heater: { one: "water heater, hot water" }
  humidifier: { one: humidifier, many: humidifiers }
  player: { one: "[media|music] player, media, playback", many: "[media] players" }
  music:
    {
      one: "music, song, track, tune, audio, podcast, show, episode, video, movie, film, item",
      many: "songs, tunes",
    }
  speaker: { one: "speaker, stereo", many: speakers }
  tv: { one: "tv, television, telly", many: "tvs, televisions" }
  vacuum:
    one: "[robot|robotic] (vacuum|hoover) [cleaner] [robot], robovac, roomba, robot cleaner, cleaning robot, vacuuming, hoovering, cleaning"
    many: "[robot] vacuums"
  mower: { one: "[robot] [lawn] mower, lawnmower, mowing", many: "[lawn] mowers" }
  scene: { one: scene }
  script: { one: "script, routine" }
  automation: { one: automation }
  button: { one: button }
  alarm: { one: "alarm [system|panel], security system, burglar alarm" }
  list: { one: list, many: lists }
  calendar:
    {
      one: "calendar, agenda, schedule, diary, (event|appointment|meeting)",
      many: "calendars, events, appointments, meetings, plans",
    }
  person: { one: person, many: "people, everyone, everybody" }
  sensor: { one: "sensor, detector", many: "sensors, detectors" }
  motion:
    { one: "(motion|movement|presence|occupancy) [sensor|detector]", many: "motion (sensors|detectors)" }
  smoke: { one: "smoke [detector|alarm|sensor]", many: "smoke (detectors|alarms)" }
  leak: { one: "[water] leak [sensor|detector]", many: "[water] leaks" }
  noise: { one: noise }

fittings: switch, plug, outlet, socket, relay, power, lock, opener, sensor, contact, controller, dimmer, group, left, right, strip
floor: floor

colors:
  red: red
  dark_red: dark red
  crimson: crimson, scarlet
  orange: orange
  deep_orange: (deep|dark) orange
  warm_orange: warm orange
  soft_orange: soft orange, peach
  amber: amber
  gold: gold, golden
  yellow: yellow
  soft_yellow: (soft|warm|pale) yellow
  lime: lime [green]
  green: green
  dark_green: dark green
  teal: teal
  turquoise: turquoise
  cyan: cyan, aqua
  sky_blue: (sky|pale|baby) blue
  blue: blue
  navy: navy [blue], (dark|deep) blue
  indigo: indigo
  purple: purple
  violet: violet
  lavender: lavender, lilac
  magenta: magenta, fuchsia
  pink: pink
  hot_pink: hot pink
  coral: coral
  salmon: salmon
  brown: brown
  candlelight: candlelight, candle light
  warm_white: warm white, warm
  soft_white: soft white
  neutral_white: (neutral|natural) white, neutral
  white: white
  bright_white: bright white
  daylight_white: daylight [white], day light
  cool_white: (cool|cold) white

options:
  heat: heating
  cool: cooling
  heat_cool: heat and cool, auto, automatic
  auto: automatic
  fan_only: fan
  dry: dehumidify
  eco: economy

synonyms:
  - living room, lounge, sitting room, front room
  - office, study
  - hall, hallway, corridor
  - front, entry, entrance, entryway, foyer
  - back, rear
  - bathroom, washroom, restroom, bath
  - toilet, loo, wc
  - garden, yard, backyard, back yard, lawn
  - basement, cellar
  - attic, loft
  - kitchen, kitchenette
  - master, main, primary
  - laundry, utility
  - kids, childrens
  - patio, terrace, deck
  - roof, rooftop
  - first, 1st
  - second, 2nd
  - third, 3rd
  - ceiling, overhead
  - bedside, nightstand
  - sprinkler, sprinklers, irrigation, watering
  - tap, faucet
  - fridge, refrigerator
  - washer, washing machine
  - coffee maker, coffee machine, coffee pot, espresso machine
  - extractor, exhaust
  - christmas, xmas
  - tv, television, telly
  - light, lights, lamp, lamps
  - ac, air con, aircon, air conditioner, air conditioning
  - plug, outlet, socket
  - task, tasks, todo, todos, to do, to dos, chores, jobs, reminders

places:
  outside:
    said: outside, outdoor, outdoors, exterior
    named: garden, yard, backyard, patio, terrace, deck, porch, balcony, driveway, courtyard, veranda
  upstairs: { said: upstairs, named: "upper, top floor" }
  downstairs: { said: downstairs, named: "ground, lower floor, main floor" }

shopping:
  # People name a shopping list after the shop.
  lists: >-
    shopping, grocery, groceries, supermarket, aldi, asda, carrefour, coles, costco, kroger, lidl, morrisons, publix, safeway,
    sainsburys, tesco, trader joes, waitrose, walmart, wegmans, whole foods, woolworths
  single_items: (mac|macaroni) and cheese, fish and chips, half and half, salt and vinegar, sweet and sour, gin and tonic

moods:
  relaxed: music, (relaxing|relaxed|chill|mellow|nice|background)
  calm: calm, calming, peaceful, quiet, soothing
  gentle: gentle, soft
  upbeat: upbeat, happy, cheerful, lively
  hype: party, energetic, workout
  lo-fi: lo fi, lofi, study, focus
  jazz: jazz
  classical: classical
  rock: rock
  pop: pop
  blues: blues
  rain: rain [sounds]

# Whole sentences that mean something plainer.
idioms:
  "(its|it is|its getting) [a bit|a little|way|far|much] too (dark|dim|gloomy) [in {place}]": brighter [in {place}]
  "[its|it is] [a bit|a little|way|far|much] too bright [in {place}]": dimmer [in {place}]
  "[a bit|a little|way|far|much] too (dark|dim) [in {place}]": brighter [in {place}]
  "(its|it is|its getting) [so|very|really|quite|a bit|a little] dark in {place}": brighter in {place}
  "(its|it is) (so|very|really|a bit) bright in here": dimmer in here
  "{thing} (is|are) [a bit|a little|way|far|much] too (dark|dim)": brighten {thing}
  "{thing} (is|are) [a bit|a little|way|far|much] too bright": dim {thing}
  "(its|it is|thats) [a bit|a little|way|far|much] too loud [in {place}]": quieter [in {place}]
  "[a bit|a little|way|far|much] too loud": quieter
  "{thing} (is|are) [a bit|a little|way|far|much] too loud": make {thing} quieter
  "(the|my) {thing} (is|are) [a bit|a little|way|far|much] too quiet": make {thing} louder
  "(its|it is|im|i am) ([a bit|a little|way|far|much] too (cold|chilly)|freezing) in {place}": raise the temperature in {place}
  "(its|it is|im|i am) ([a bit|a little|way|far|much] too (hot|warm)|boiling) in {place}": lower the temperature in {place}
  "(the|my) {place} is [a bit|a little|way|far|much] too (cold|chilly)": raise the temperature in {place}
  "(the|my) {place} is [a bit|a little|way|far|much] too (hot|warm)": lower the temperature in {place}
  "(light up|let there be light)": turn on the lights
  "light [up] the {place}": turn on the {place}
  "(warm|heat) {place} up": warm up {place}
  "cool {place} down": cool down {place}
  "(heat|cool|warm) {place} to {degrees}": set the temperature of {place} to {degrees}
  "(answer|reply|respond) (with|in|only|yes) {manner}": ""
  "{first} but (turn|switch) {second}": "{first} and turn {second}"
  "shut {thing} down": turn off {thing}
  "make sure [that] {thing} (is|are) [turned|switched] off": turn off {thing}
  "make sure [that] {thing} (is|are) [turned|switched] on": turn on {thing}
  "make sure [that] {thing} (is|are) locked": lock {thing}
  "make sure [that] {thing} (is|are) (closed|shut)": close {thing}
  "lock (up|everything) [the house]": lock all the locks
  "send {robot} ([back] home|back|[back] to [the|its] [charging] (base|dock|station|charger|base station))": dock {robot}
  "(return|bring|put|get) {robot} ([back] home|[back] (to|on) [the|its] [charging] (base|dock|station|charger|base station))": dock {robot}
  "(tell|have|ask|get) {robot} [to] (start|start cleaning|clean|clean the house|vacuum)": start {robot}
  "(tell|have|ask) {robot} [to] (dock|stop|(go|return) [back] (home|to [the|its] (base|dock)))": dock {robot}
  "(clean|vacuum|hoover|sweep) the (floor|floors|carpet|carpets)": start the vacuum
  "(mow|cut) the (lawn|grass)": start the mower
  "water the (lawn|grass|garden|plants|yard)": turn on the sprinklers
  "water the {place}": turn on the sprinklers in the {place}
  "stop watering [the (lawn|grass|garden|plants|yard)]": turn off the sprinklers
  "(make|brew|start|prepare) [me|us] [a|some|my|the] [(cup|pot) of] coffee [in {time}]": turn on the coffee maker [in {time}]
  "boil the kettle": turn on the kettle
  "is [there] (anyone|anybody|someone) (in|on|at) {place}": is there any motion in {place}
  "did (i|we|you|someone|anyone) lock {thing}": is {thing} locked
  "what (song|track|music) is [this|playing|on]": what is playing
  "what (song|track|music) is playing {place}": what is playing {place}
  "(what|whats) [is] {thing} set (to|at)": what is the setpoint of {thing}
  "(what|whats) [is] it like outside": what is the weather
  "what do (i|we) (need|have) to (buy|get)": what is on the shopping list
  "what do (i|we) (need|have) to do [today]": what is on the task list
  "what do (i|we) have [on|planned|scheduled] (today|tonight)": what is on the calendar today
  "what do (i|we) have [on|planned|scheduled] tomorrow": what is on the calendar tomorrow
  "(am i|are we) (free|busy) {day}": what is on the calendar {day}
  "(what is|whats) (planned|scheduled) {day}": what is on the calendar {day}

# Sentences with the person's own words in {text}.
sentences:
  condition:
    - if {both}
    - "{order} [but] [only] if {condition}"
  add:
    - (add|put|write|stick|include|note) [down] {text} (to|on|onto|in|into) {target}
  complete:
    - (mark|check|tick|cross) [off] {text} (as|off as) (done|complete|completed|finished|bought) (on|in|from) {target}
    - mark {text} (done|complete|completed) (on|in) {target}
    - (check|tick|cross) {text} off [of|on|from|in] {target}
    - (check off|tick off|cross off|complete) {text} (on|in|from) {target}
  remove:
    - (remove|delete|take|erase|drop) {text} (from|off|off of) {target}
  mood:
    - (play|put on) [me|us] [some|something] {text} [music] [(in|on) {target}]
  music:
    - (play|put on) [the|my|our] (playlist|album|artist|song|station) {text} [(in|on) {target}]
    - (play|put on) [the|my|our] {text} playlist [(in|on) {target}]
  announce:
    - (announce|broadcast) (in|on) {target} that {text}
    - (announce|broadcast) [that] {text} (in|on) {target}
  option:
    - (set|switch|change|put|turn) [the] [mode|source|input|preset] [of|on] {target} [mode|source|input|preset] (to|into) [the] {text} [mode|preset|input]
    - put {target} (in|on) {text} mode

# {name} is a value. {this|that} is chosen by how many there are.
replies:
  and: "{first} and {last}"
  or: "{first} or {last}"
  more: "{count} more"
  and_others: There are others too.
  hours: "{count} {hour|hours}"
  minutes: "{count} {minute|minutes}"
  seconds: "{count} {second|seconds}"
  today: today
  tomorrow: tomorrow
  on_day: on {day}
  name_in_room: "{name} in {room}"

  which_room: "Which room: {options}?"
  which_device: "Which one: {options}?"
  dropped: All right. I changed nothing.
  cancelled: Cancelled.
  not_found: I can't find "{words}" here, so I changed nothing. Try the name that it has in Home Assistant.
  nothing_fits: I can't find a device to do that with, so I changed nothing.
  nothing_to_read: I can't find a device that would tell me that.
  cannot: "{names} can't do that."
  where_is_here: I don't know which room you are in, so I changed nothing. Say the room's name.
  condition_unmet: "{why} So I changed nothing."
  cannot_check: "{why} I can't tell, so I changed nothing."

  done: "{names} {is|are} now {result}."
  already: "{names} {is|are} already {result}."
  scheduled: "{names} will be {result} in {length}."
  fading: "{names} {is|are} fading, and will end up {result}."
  pending: I asked for {names} to be {result}, but haven't seen it happen yet.
  noted: "{names}: {note}"
  guarded: I left {names} alone, as {it is|they are} guarded.
  failed: "That didn't work for {names}: {note}"
  failed_unavailable: "{names} {is|are} unavailable. Check {its|their} power and connection."
  failed_unsupported: "{names} can't do that."
  failed_read_only: You can look at {names}, but may not change {it|them}.
  failed_approval_required: That needs approval, so I haven't touched {names}. The owner can allow it with "homie approve".
  done_add: Added {value} to {names}.
  done_complete: Ticked off {value} on {names}.
  done_remove: Removed {value} from {names}.
  done_next: Skipped to the next track on {names}.
  done_previous: Went back a track on {names}.
  done_activated: Activated {names}.
  done_started: Started {names}.
  done_pressed: Pressed {names}.
  done_announced: Announced on {names}.
  done_silent: "{names} {is|are} not playing."
  already_silent: "{names} {is|are} not playing."
  pending_next: I asked {names} for the next track.
  pending_previous: I asked {names} for the previous track.
  pending_announced: I asked {names} to announce it.
  pending_located: I asked {names} to make a sound.

  result_on: "on"
  result_off: "off"
  result_level: at {value}%
  result_color: "{color}"
  result_color_level: "{color} at {value}%"
  result_volume: at {value}% volume
  result_up: turned up
  result_down: turned down
  result_muted: muted
  result_unmuted: unmuted
  result_playing: playing
  result_paused: paused
  result_silent: paused
  result_next: on the next track
  result_previous: on the previous track
  result_shuffled: shuffling
  result_music: playing {value}
  result_announced: making the announcement
  result_open: open
  result_closed: closed
  result_stopped: stopped
  result_position: "{value}% open"
  result_tilt: tilted to {value}%
  result_locked: locked
  result_unlocked: unlocked
  result_armed: armed
  result_disarmed: disarmed
  result_temperature: set to {value} degrees
  result_range: set to between {low} and {high} degrees
  result_humidity: set to {value}% humidity
  result_oscillating: oscillating
  result_clean: cleaning
  result_mow: mowing
  result_docked: docked
  result_located: making a sound
  result_value: set to {value}
  result_add: given {value}
  result_complete: rid of {value}
  result_remove: rid of {value}
  result_activated: activated
  result_started: started
  result_pressed: pressed

  "yes": Yes.
  "no": No.
  nothing: Nothing.
  nothing_playing: Nothing is playing.
  nothing_paused: Nothing is paused.
  none: None of them.
  only_know: "I can only tell you this: {state}"
  is: "{names} {is|are} {state}."
  it_is: It's {value}.
  count: "{count} of {total}."
  count_all: "There {is|are} {count}: {names}."
  by_artist: "{title} by {artist}"
  reading: at {value}
  reading_color: "{value}"
  reading_setpoint: "{state}, set to {value}"
  reading_volume: at {value} volume
  reading_position: "{value} open"
  reading_humidity: at {value} humidity
  reading_battery: at {value} battery
  reading_mode: in {value} mode
  reading_track: "{state}: {value}"

  state_on: "on"
  state_off: "off"
  state_open: open
  state_opening: opening
  state_closed: closed
  state_closing: closing
  state_locked: locked
  state_locking: locking
  state_unlocked: unlocked
  state_unlocking: unlocking
  state_jammed: jammed
  state_playing: playing
  state_buffering: starting to play
  state_paused: paused
  state_idle: idle
  state_standby: on standby
  state_cleaning: cleaning
  state_mowing: mowing
  state_returning: returning to the dock
  state_docked: docked
  state_heat: in heat mode
  state_cool: in cool mode
  state_heat_cool: in heat and cool mode
  state_auto: in auto mode
  state_home: at home
  state_not_home: away
  state_arming: arming
  state_disarmed: disarmed
  state_unavailable: unavailable
  state_unknown: in an unknown state
  state_motion_on: detecting motion
  state_motion_off: clear
  state_occupancy_on: detecting someone
  state_occupancy_off: clear
  state_smoke_on: detecting smoke
  state_smoke_off: clear
  state_sound_on: detecting sound
  state_sound_off: quiet
  state_moisture_on: wet
  state_moisture_off: dry
  state_battery_on: low
  state_battery_off: fine

  weather_now: It's {sky} now.
  weather_ahead: Expect it to be {sky} {day}.
  weather_humidity: The humidity outside is {value}%.
  weather_ahead_chance: Expect it to be {sky} {day}. The chance of rain is {chance}%.
  no_forecast: I have no forecast for then.
  sunrise: The sun rises at {time} {day}.
  sunset: The sun sets at {time} {day}.
  sky_clear_night: clear
  sky_cloudy: cloudy
  sky_exceptional: extreme
  sky_fog: foggy
  sky_hail: hailing
  sky_lightning: thundery
  sky_lightning_rainy: thundery with rain
  sky_partlycloudy: partly cloudy
  sky_pouring: pouring with rain
  sky_rainy: rainy
  sky_snowy: snowy
  sky_snowy_rainy: sleety
  sky_sunny: sunny
  sky_windy: windy
  sky_windy_variant: windy with clouds

  list_empty: "{name} is empty."
  list_items: "{name} has {count} {item|items}: {items}."
  no_calendar: Calendars can't be read from here.
  no_events: There is nothing more in the calendar for then.
  events: "You have {count} {event|events}: {events}."
  next_event: Next is {events}.
  event: "{what} {day} at {time}"
  event_all_day: "{what}, all day {day}"
  event_place: "{summary}, at {place},"
  calendar_failed: I couldn't read every calendar.
