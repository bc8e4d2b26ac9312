thermostat:
  domains: climate
  everyday: true
  about: Heating and air conditioning, that makes a cold room warmer or a hot room cooler.
  whole_home: true
  words: thermostat, heating, heat, hvac, ac, a c, aircon, air con, air conditioning, air conditioner, cooling, radiator, furnace, heat pump, climate, temperature, temp, degrees, setpoint
  symptoms: cold, colder, freezing, frozen, chilly, chill, nippy, frigid, icy, arctic, shivering, goosebumps, goose bumps, brr, brrr, numb, see my breath, icebox, igloo, warm, warmer, warm up, warmth, toasty, hot, hotter, boiling, roasting, baking, sweltering, scorching, stifling, sweating, sweaty, melting, overheating, burning up, sauna, cool, cooler, cool down, heatwave, chattering, the chills, siberia, antarctica, north pole, tundra, meat locker, frostbite, hypothermia, icicle, turning blue, baltic, perishing, bundled up, like a fridge, like a freezer, like an oven, sahara, tropical, greenhouse, inferno, drenched in sweat, perspiring, heatstroke, hot flash, hot flush, take the edge off
  hints: sweater, jumper, coat, jacket, blanket, socks, cosy, cozy, comfortable, uncomfortable, stuffy, muggy, draughty, drafty, winter, summer, ice, holiday, vacation, bill, save energy, cardigan, hoodie, scarf, gloves, mittens, layers, fleece, thermals, parka, slippers, fingers, toes, shaking, trembling, flushed, sticky, desert
  examples:
    - I am so cold
    - It is boiling hot in here
    - My hands and feet are like ice
    - I'm dripping with sweat
    - I have to wear extra layers inside the house
    - This room feels like an oven
    - This room feels like the North Pole
    - Make it comfortable before I get home
    - I cannot stop shaking from the cold
    - I need to put on another sweater
    - It is too warm to sleep
    - I cannot feel my fingers
heater:
  domains: switch, climate, input_boolean, fan
  names: heater, radiator, fireplace, heating
  like: thermostat
  about: A heater that warms up a cold room.
air_conditioner:
  domains: switch, input_boolean
  names: ac, aircon, air conditioner, air conditioning
  like: thermostat
  about: An air conditioner that cools down a hot room.
heated_floor:
  domains: switch, climate
  names: heated floor, floor heating, underfloor, floor heat, radiant floor
  like: heater
  about: Underfloor heating, that warms cold tiles for bare feet.
  symptoms: tiles, barefoot, bare feet, cold feet, cold floor
  hints: feet, toes, floor
  examples:
    - The floor is cold to walk on
heated_bed:
  domains: switch, climate
  names: blanket, mattress, bed warmer, heated bed
  like: heater
  about: An electric blanket that warms a cold bed.
  hints: bed, sheets, duvet, covers, bedtime, snuggle
  examples:
    - Warm up my bed before I get in
towel_rail:
  domains: switch, climate
  names: towel
  about: A heated rail that warms and dries towels.
  hints: shower, bath, damp
  examples:
    - I want a warm towel after my shower
fan:
  domains: fan
  everyday: true
  about: A fan that moves the air and makes a cool breeze in a hot or stuffy room.
  words: fan, oscillate, blower
  symptoms: breeze, breezy, airflow, air flow, air moving, circulation, circulate, stuffy, stagnant, airless, stifling, muggy, sweating, sweaty, hot, boiling, roasting, sweltering, cool, cool down, cool off, blowing, draughty, drafty, some air, no air, still air, suffocating, wind tunnel, flying off, blowing away, whirring, wobbling
  hints: air, warm, wind, windy, draught, draft, fresh air, stale, sticky, spin, speed, humid, melting, sauna
  examples:
    - It is hot and stuffy in here
    - I need some air moving
    - The air is blowing too hard on me
plugged_fan:
  domains: switch
  names: fan
  like: fan
  about: A fan that moves the air.
extractor:
  domains: fan, switch
  names: exhaust, extractor, extraction, vent, ventilation, ventilator, hrv, erv
  about: An extractor fan that clears steam, damp, fumes and bad smells.
  words: fan, ventilate, air out
  symptoms: steam, steamy, fog, foggy, fogged, misted, condensation, smell, smelly, stink, stinky, stench, reek, odour, odor, fumes, stale, fresh air
  hints: mirror, shower, toilet, humid, damp, mould, mold, mildew, smoke, smoky, stuffy, air, paint
  examples:
    - The bathroom is full of steam
    - It smells terrible in here
cooker_hood:
  domains: fan, switch
  names: hood
  like: extractor
  about: A hood over the stove that clears smoke, steam and cooking smells.
  words: fan
  symptoms: burnt, burned, smoky, smokey, frying, searing, grease
  hints: cooking, stove, hob, pan, onions, fish, smoke, toast
  examples:
    - The kitchen is filling with smoke from my cooking
purifier:
  domains: fan, switch
  names: purifier, air filter, air cleaner, hepa
  about: An air purifier that filters pollen, dust, smoke and smells, and eases allergies.
  symptoms: allergy, allergic, pollen, hay fever, hayfever, sneezing, asthma, wheezing, dander, itchy eyes, runny nose, smog, wildfire, pollution, clean air, air quality
  hints: dust, dusty, smoke, smoky, smell, stale, stuffy, air, breathe, cough, fresh air, odour, odor, nose
  examples:
    - My allergies are acting up
    - The air in here feels dirty and hard to breathe
humidifier:
  domains: humidifier, switch, fan
  classes: humidifier
  names: humidifier, vaporizer, vaporiser
  fallback_for: humidifier
  about: A humidifier that adds moisture to dry air, for dry skin and a dry throat.
  words: humidity, humidify
  symptoms: dry air, too dry, so dry, chapped, cracked lips, dry skin, dry throat, sore throat, scratchy, nosebleed, static, sinuses, congested, arid, static shock, shocks, dry eyes, dry nose, flaky, croup, bone dry
  hints: dry, throat, skin, lips, cough, moisture, parched, desert, nose, zapped, itchy, wake up
  examples:
    - The air is so dry that my throat hurts
    - I keep getting static shocks
    - My skin is cracking from the dryness
dehumidifier:
  domains: humidifier, switch, fan
  classes: dehumidifier
  names: dehumidifier
  about: A dehumidifier that dries damp air, against mould and musty smells.
  words: humidity
  symptoms: damp, humid, muggy, clammy, musty, dank, mould, mouldy, mold, moldy, mildew, condensation, wet air, damp air, wet walls, wont dry, never dry, swamp, rainforest
  hints: moisture, moist, sticky, wet, basement, cellar, wallpaper, peeling, walls
  examples:
    - It feels damp and smells musty
    - There is mould growing on the walls
    - Nothing ever dries in here
water_heater:
  domains: water_heater, switch, climate
  names: water heater, boiler, immersion, geyser, hot water
  fallback_for: water_heater
  about: Heats the water for showers, baths and taps.
  whole_home: true
  symptoms: cold shower, lukewarm, tepid, scalding, warm water
  hints: shower, bath, tap, faucet, water
  examples:
    - The shower is running cold
    - I'd like to take a hot bath soon
window:
  domains: cover
  classes: window, damper
  names: skylight, velux, roof window
  about: A window that opens for fresh air and closes against rain and draughts.
  words: window
  symptoms: fresh air, air out, stuffy, draught, draft, draughty, drafty
  hints: rain, breeze, roof, stale, air, storm, stars, open, close
  examples:
    - Let some fresh air in
    - The rain is getting in
thermometer:
  domains: sensor
  classes: temperature
  about: Measures the temperature, how warm or cold it is.
  words: temperature, temp, thermometer, degrees, how hot, how cold, how warm, how cool
  hints: cold, hot, warm, chilly, freezing, overheating, cool
  examples:
    - How warm is it in there?
hygrometer:
  domains: sensor
  classes: humidity
  about: Measures humidity, how damp or dry the air is.
  words: humidity, hygrometer, how humid, how damp, how dry
  symptoms: humid, muggy, damp
  hints: dry, moisture, mould, mold, sticky, dry air, too dry
  examples:
    - Is the air too damp or too dry?
air_quality:
  domains: sensor, air_quality
  classes: aqi, carbon_dioxide, pm1, pm25, pm10, volatile_organic_compounds, volatile_organic_compounds_parts, nitrogen_dioxide, ozone
  names: co2, air quality, voc, radon
  about: Measures air quality, and whether the air is stale or polluted.
  words: carbon dioxide, particulates, aqi
  symptoms: pollution, stale, stuffy, smog, oxygen
  hints: air, drowsy, sleepy, headache, ventilate, breathe, fresh air
  examples:
    - Is the air in here healthy to breathe?
