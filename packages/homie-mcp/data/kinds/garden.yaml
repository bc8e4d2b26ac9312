mower:
  domains: lawn_mower
  about: A robot lawn mower that cuts long grass.
  whole_home: true
  words: mower, mow, lawnmower, cut the grass
  symptoms: grass, lawn, overgrown, jungle, meadow, unkempt, shaggy
  hints: yard, garden, trim, weeds, robot, dock, tall, cut
  examples:
    - The grass is getting too long
    - The garden looks overgrown and untidy
irrigation:
  domains: switch, valve
  names: irrigation, sprinkler, drip, watering, hose, soaker
  about: Sprinklers that water a dry lawn, plants and flower beds.
  words: irrigate
  symptoms: wilting, withering, drooping, parched, thirsty, drought, shrivelled, dried out, drying out, going brown, turning brown, flowers, flower beds, roses, vegetables, veggies, tomatoes, shrubs, plants
  hints: water, lawn, grass, garden, dry, brown, yellow, soil, yard, rain, soggy, drink
  examples:
    - The plants in the garden are dying of thirst
    - The lawn is dry and brown
    - It has not rained for weeks
soil:
  domains: sensor, plant
  classes: moisture
  names: soil
  about: Measures how wet the soil is, and whether plants need watering.
  words: moisture
  symptoms: need water, thirsty, wilting
  hints: plants, garden, dry, flowers, ground, lawn
  examples:
    - Does the garden need watering?
water_valve:
  domains: valve, switch
  names: water main, main water, water shutoff, water valve, stopcock, water supply
  fallback_for: valve
  about: Shuts off the water supply when a pipe bursts or leaks.
  whole_home: true
  words: valve, water, mains
  symptoms: burst, pipe, flood, flooding, leak, leaking, gushing, overflowing, water everywhere, plumbing, no water
  hints: plumber, tap, faucet, dripping, puddle, vacation, spraying
  examples:
    - Water is pouring all over the floor
    - I need to work on the plumbing
pool:
  domains: switch, cover, light, sensor, binary_sensor, climate, water_heater
  names: pool, hot tub, jacuzzi, spa
  about: For the swimming pool or hot tub.
  symptoms: swim, swimming, dip, laps, soak, algae, chlorine
  hints: water, cloudy, leaves, murky
  examples:
    - I'd like to go for a swim
pool_heater:
  domains: switch, climate, water_heater
  names: pool heater, spa heater, pool heat
  like: pool
  about: Warms the water of the swimming pool.
  symptoms: swim, swimming
  hints: cold, chilly, freezing, warm, water, heat
  examples:
    - The pool is too cold to swim in
fountain:
  domains: switch
  names: fountain, waterfall, water feature, pond
  about: A fountain that makes the sound of running water in the garden.
  symptoms: trickling, splashing, bubbling, running water
  hints: birds, garden, water, peaceful
  examples:
    - I would like to hear the sound of water in the garden
mister:
  domains: switch, valve
  names: mister, misting
  about: Sprays a cool mist on people outdoors on a hot day.
  hints: hot, cool off, scorching, sweltering, outside, spray
  examples:
    - We need cooling down out here in the sun
insect_trap:
  domains: switch
  names: zapper, mosquito, insect, bug
  about: Kills mosquitoes, flies and other biting insects.
  symptoms: flies, gnats, midges, wasps, moths, bitten, bites, swatting
  examples:
    - I keep getting bitten outside
weather:
  domains: weather
  about: The weather forecast, whether it will rain, snow or be sunny, and what to wear outside.
  whole_home: true
  words: weather, forecast
  symptoms: rain, rainy, umbrella, raincoat, snow, sunny, cloudy, storm, thunder, hail, frost, windy, foggy, drizzle, wear, outdoors, like outside, picnic, barbecue, bbq, hike, beach, sunscreen, hang the washing, washing out, laundry outside, wash the car, rained off, get wet, ice on, shovel, heatwave, gardening weather
  hints: outside, tomorrow, weekend, today, jacket, coat, shorts, wind, walk, run, sunglasses, temperature, cold, hot, pack, roads, nice day, scarf, gloves, boots, bike, cycle, park, golf, camping, afternoon, tonight, later, commute
  examples:
    - Is it going to rain later?
    - Do I need a jacket when I go out?
    - Will it be a nice day to be outdoors?
    - How should I dress today?
    - Is it a good day to dry things outside?
    - Will it freeze overnight?
sun:
  domains: sun
  about: When the sun rises and sets.
  words: sunrise, sunset, dawn, dusk, sundown
  symptoms: get dark, get light, daylight
  examples:
    - When does it get dark today?
wind:
  domains: sensor
  classes: wind_speed, wind_direction
  about: Measures the wind outside.
  words: wind, windy, gust
  symptoms: kite, breezy, gale, blustery
ultraviolet:
  domains: sensor
  classes: irradiance
  names: uv
  about: Measures how strong the sun is, and the risk of sunburn.
  symptoms: sunscreen, sunblock, sun cream, sunburn, tan, ultraviolet
  examples:
    - Will I get burnt in the sun today?
pressure:
  domains: sensor
  classes: pressure, atmospheric_pressure
  about: Measures pressure.
  words: pressure, barometer, barometric
rain_gauge:
  domains: sensor
  classes: precipitation, precipitation_intensity
  about: Measures how much rain has fallen.
  words: rain, rainfall, precipitation
