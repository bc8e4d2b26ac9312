# The demo house. A thing is the name of a kind or of a domain, alone or with details of its own.
# A thing in a room takes the room's name in front: "Ceiling" in the Bedroom is light.bedroom_ceiling.

kinds:
  colour lamp:
    {
      domain: light,
      attributes:
        {
          supported_color_modes: [color_temp, hs],
          supported_features: 44,
          effect_list: ["off", candle, fire],
        },
    }
  white lamp:
    {
      domain: light,
      attributes:
        {
          supported_color_modes: [color_temp],
          supported_features: 32,
          min_color_temp_kelvin: 2200,
          max_color_temp_kelvin: 6500,
        },
    }
  dimmer: { domain: light, attributes: { supported_color_modes: [brightness], supported_features: 32 } }
  plain lamp: { domain: light, attributes: { supported_color_modes: [onoff] } }
  hue: { domain: light, profile: hue }
  ikea: { domain: light, profile: ikea }
  zigbee: { domain: light, profile: zha }
  wiz: { domain: light, profile: wiz }
  strip: { domain: light, profile: wled }
  speaker:
    domain: media_player
    attributes: { device_class: speaker, volume_level: 0.3, supported_features: 6214589 }
    playlists:
      [Wake Up Gently, Morning Energy, Deep Focus, Dinner Jazz, Evening Calm, Party Mix, Sleep Sounds]
  screen:
    {
      domain: media_player,
      platform: cast,
      state: "off",
      attributes: { device_class: tv, supported_features: 152461 },
    }
  plug: { domain: switch, attributes: { device_class: outlet } }
  blind: { domain: cover, state: open, attributes: { device_class: blind } }
  radiator:
    {
      domain: climate,
      state: heat,
      attributes:
        { hvac_modes: ["off", heat], temperature: 20, current_temperature: 19.5, target_temp_step: 0.5 },
    }
  motion: { domain: binary_sensor, attributes: { device_class: motion } }
  window: { domain: binary_sensor, attributes: { device_class: window } }
  door: { domain: binary_sensor, attributes: { device_class: door } }
  leak: { domain: binary_sensor, attributes: { device_class: moisture } }
  smoke: { domain: binary_sensor, attributes: { device_class: smoke } }
  temperature:
    {
      domain: sensor,
      state: "19.5",
      attributes: { device_class: temperature, unit_of_measurement: °C, state_class: measurement },
    }
  humidity:
    {
      domain: sensor,
      state: "48",
      attributes: { device_class: humidity, unit_of_measurement: "%", state_class: measurement },
    }
  lux:
    {
      domain: sensor,
      state: "12",
      attributes: { device_class: illuminance, unit_of_measurement: lx, state_class: measurement },
    }
  co2:
    {
      domain: sensor,
      state: "640",
      attributes: { device_class: carbon_dioxide, unit_of_measurement: ppm, state_class: measurement },
    }
  power:
    {
      domain: sensor,
      state: "4.2",
      attributes: { device_class: power, unit_of_measurement: W, state_class: measurement },
    }
  energy:
    {
      domain: sensor,
      state: "6.8",
      attributes: { device_class: energy, unit_of_measurement: kWh, state_class: total_increasing },
    }
  air:
    {
      domain: sensor,
      state: "6",
      attributes: { device_class: pm25, unit_of_measurement: μg/m³, state_class: measurement },
    }
  signal:
    {
      domain: sensor,
      state: "-61",
      entity_category: diagnostic,
      exposed: false,
      attributes: { device_class: signal_strength, unit_of_measurement: dBm },
    }
  battery:
    {
      domain: sensor,
      state: "87",
      entity_category: diagnostic,
      exposed: false,
      attributes: { device_class: battery, unit_of_measurement: "%" },
    }

sets:
  - &comfort {
      Radiator: radiator,
      Radiator Battery: battery,
      Window: window,
      Window Battery: battery,
      Humidity: humidity,
      Light Level: lux,
      Air Quality: air,
    }
  - &sensors { Motion: motion, Motion Battery: battery, Motion Signal: signal, Temperature: temperature }

rooms:
  Bedroom:
    floor: Upstairs
    has:
      Ceiling: colour lamp
      Bedside Lamp: { kind: colour lamp, aliases: [null, Night Light] }
      Reading Lamp: white lamp
      Speaker: speaker
      Display: screen
      Blind: { kind: blind, state: closed }
      Fan: { kind: fan, attributes: { supported_features: 51, percentage_step: 25, oscillating: false } }
      Humidifier:
        {
          kind: humidifier,
          attributes:
            {
              device_class: humidifier,
              supported_features: 1,
              available_modes: [normal, sleep],
              mode: normal,
            },
        }
      Electric Blanket: plug
      CO2: co2
      <<: [*comfort, *sensors]
  Nursery:
    floor: Upstairs
    has:
      {
        <<: [*comfort, *sensors],
        Ceiling: ikea,
        Star Lamp: wiz,
        Speaker: speaker,
        Blind: blind,
        CO2: co2,
        Monitor: plug,
      }
  Office:
    floor: Upstairs
    aliases: [Study]
    has:
      <<: [*comfort, *sensors]
      Ceiling: white lamp
      Desk Lamp: colour lamp
      Shelf Strip: strip
      Speaker: speaker
      Blind: blind
      Printer: plug
      Printer Power: power
      CO2: co2
      Desk Height: { kind: number, state: "74", attributes: { min: 62, max: 125, unit_of_measurement: cm } }
  Bathroom:
    floor: Upstairs
    has:
      {
        <<: [*comfort, *sensors],
        Ceiling: dimmer,
        Mirror Light: white lamp,
        Extractor: { kind: fan, attributes: { supported_features: 48 } },
        Towel Rail: switch,
        Leak: leak,
      }
  Landing:
    floor: Upstairs
    has:
      {
        <<: *sensors,
        Ceiling: zigbee,
        Stair Lights: dimmer,
        Smoke Alarm: smoke,
        Smoke Alarm Battery: battery,
      }
  Living Room:
    floor: Downstairs
    aliases: [Lounge]
    has:
      <<: [*comfort, *sensors]
      Ceiling: colour lamp
      Floor Lamp: colour lamp
      Table Lamp: colour lamp
      Corner Lamp: colour lamp
      Speaker: speaker
      TV: { kind: screen, aliases: [null, Telly] }
      Curtains: { kind: blind, attributes: { device_class: curtain } }
      Air Purifier: { kind: fan, attributes: { supported_features: 57, preset_modes: [auto, sleep] } }
      Diffuser: switch
      Fairy Lights: { kind: plug, labels: [Holiday] }
      TV Power: power
      CO2: co2
      Vacuum:
        {
          kind: vacuum,
          attributes:
            { supported_features: 12860, fan_speed_list: [quiet, standard, max], fan_speed: standard },
        }
      Vacuum Battery: battery
  Kitchen:
    floor: Downstairs
    has:
      <<: [*comfort, *sensors]
      Ceiling: white lamp
      Island Pendant: hue
      Counter Strip: strip
      Speaker: speaker
      Display: screen
      Blind: blind
      Coffee Machine: plug
      Coffee Machine Power: power
      Kettle: plug
      Dishwasher: { kind: sensor, state: idle }
      Dishwasher Power: power
      Fridge Door: door
      Fridge Temperature: { kind: temperature, state: "4.0" }
      Leak: leak
      Smoke Alarm: smoke
  Dining Room:
    floor: Downstairs
    has:
      {
        <<: [*comfort, *sensors],
        Pendant: hue,
        Sideboard Lamp: hue,
        Wall Lights: dimmer,
        Speaker: speaker,
        Blind: blind,
      }
  Hallway:
    floor: Downstairs
    aliases: [Hall]
    has:
      <<: *sensors
      Ceiling: dimmer
      Console Lamp: colour lamp
      Thermostat:
        {
          kind: radiator,
          attributes:
            {
              supported_features: 401,
              hvac_modes: ["off", heat, auto],
              preset_modes: [home, away, sleep],
              preset_mode: home,
            },
        }
      Smoke Alarm: smoke
      Siren: siren
      Light Level: lux
  Cloakroom:
    floor: Downstairs
    has:
      {
        <<: *sensors,
        Ceiling: plain lamp,
        Leak: leak,
        Extractor: { kind: fan, attributes: { supported_features: 48 } },
      }
  Utility Room:
    floor: Downstairs
    aliases: [Laundry]
    has:
      <<: *sensors
      Ceiling: plain lamp
      Washing Machine: { kind: sensor, state: idle }
      Washing Machine Power: power
      Dryer: plug
      Dryer Power: power
      Leak: leak
      Humidity: humidity
      Water Heater: water_heater
      Stopcock: { kind: valve, state: open, attributes: { device_class: water, supported_features: 3 } }
  Games Room:
    floor: Basement
    aliases: [Den]
    has:
      <<: [*comfort, *sensors]
      Ceiling: zigbee
      Table Light: hue
      Wall Strip: strip
      Speaker: speaker
      TV:
        {
          kind: media_player,
          platform: samsungtv,
          state: "off",
          attributes: { device_class: tv, supported_features: 3468, source_list: [TV, HDMI 1, HDMI 2] },
        }
      Console: plug
      Console Power: power
      Dehumidifier: { kind: humidifier, attributes: { device_class: dehumidifier } }
  Gym:
    floor: Basement
    has:
      {
        <<: *sensors,
        Ceiling: white lamp,
        Speaker: speaker,
        Fan: fan,
        Treadmill: plug,
        Treadmill Power: power,
        Humidity: humidity,
      }
  Garage:
    floor: Outside
    has:
      <<: *sensors
      Ceiling: plain lamp
      Door: { kind: cover, attributes: { device_class: garage, supported_features: 3 } }
      Side Door: door
      Car Charger: switch
      Car Charger Power: power
      Car Charger Limit:
        { kind: number, state: "16", attributes: { min: 6, max: 32, unit_of_measurement: A } }
      Freezer Temperature: { kind: temperature, state: "-18.0" }
  Porch:
    floor: Outside
    has:
      Light: { kind: dimmer, labels: [Outdoor] }
      Lanterns: { kind: colour lamp, labels: [Outdoor, Holiday] }
      Motion: motion
      Motion Battery: battery
      Camera: { kind: camera, state: idle }
      Doorbell: { kind: binary_sensor, attributes: { device_class: occupancy } }
  Garden:
    floor: Outside
    aliases: [Yard]
    has:
      Path Lights: { kind: dimmer, labels: [Outdoor] }
      Floodlight: { kind: plain lamp, labels: [Outdoor] }
      String Lights: { kind: plain lamp, labels: [Outdoor, Holiday] }
      Gate: { kind: cover, attributes: { device_class: gate, supported_features: 3 } }
      Awning: { kind: cover, attributes: { device_class: awning } }
      Sprinkler: { kind: valve, attributes: { device_class: water, supported_features: 3 } }
      Mower: lawn_mower
      Mower Battery: battery
      Pond Pump: switch
      Motion: motion
      Temperature: { kind: temperature, state: "8.0" }
      Soil Moisture: { kind: humidity, state: "34", attributes: { device_class: moisture } }

elsewhere:
  Home:
    kind: weather
    platform: met
    state: cloudy
    attributes: { temperature: 8, humidity: 81, wind_speed: 14 }
    forecast:
      - { condition: cloudy, temperature: 11, templow: 5, precipitation_probability: 20 }
      - { condition: rainy, temperature: 9, templow: 6, precipitation_probability: 80 }
      - { condition: partlycloudy, temperature: 10, templow: 4, precipitation_probability: 30 }
      - { condition: sunny, temperature: 12, templow: 3, precipitation_probability: 0 }
      - { condition: cloudy, temperature: 10, templow: 5, precipitation_probability: 40 }
  Sun: { kind: sun, registry: false }
  Family:
    kind: calendar
    events:
      - { summary: Team stand-up, start: "09:30", end: "09:45" }
      - { summary: Lunch at the market, start: "12:30", end: "13:30", location: Market Square }
      - { summary: Swimming lesson, start: "17:00", end: "18:00", location: Leisure centre }
      - { summary: Put the bins out, start: "21:30", end: "23:59" }
  Alex: { kind: person, state: home }
  Sam: { kind: person, state: home }
  Alex Phone: { kind: notify, platform: mobile_app }
  Sleep Sensor: { kind: binary_sensor, area: bedroom, state: "on", attributes: { device_class: occupancy } }
  Team Score:
    {
      kind: sensor,
      state: PRE,
      attributes:
        {
          team_name: Rovers,
          team_abbr: ROV,
          team_score: 0,
          opponent_name: United,
          opponent_abbr: UTD,
          opponent_score: 0,
          team_colors: ["#0b5cd6", "#ffffff"],
        },
    }
  Home Voice: tts
  Front Door: { kind: lock, area: hallway, attributes: { supported_features: 1 } }
  Back Door: { kind: lock, area: kitchen }
  Front Door Contact: { kind: door, area: hallway }
  Back Door Contact: { kind: door, area: kitchen }
  House Alarm: { kind: alarm_control_panel, area: hallway }
  Outdoor Lights: { kind: light, members: [light.porch_light, light.garden_path_lights] }
  Dinner:
    {
      kind: scene,
      area: dining_room,
      scene:
        { light.dining_room_pendant: { brightness: 140 }, light.dining_room_wall_lights: { brightness: 80 } },
    }
  Leaving Home: { kind: scene, scene: { light.hallway_ceiling: "off", lock.front_door: locked } }
  Water The Garden:
    kind: script
    description: Runs the sprinkler for a while.
    fields:
      {
        minutes:
          {
            name: Minutes,
            description: How long to water for.,
            required: true,
            selector: { number: { min: 1, max: 60 } },
          },
      }
  Porch Light At Dusk: automation
  Shopping List: { kind: todo, items: [Milk, Coffee beans] }
  Guest Mode: input_boolean
  House Mode: { kind: input_select, attributes: { options: [Home, Away, Holiday] } }
  Fridge Note: { kind: input_text, state: Back at six }
  Restart Router: { kind: button, attributes: { device_class: restart } }
  House Energy Today: energy
  House Power: { kind: power, state: "412" }
  Solar Energy Today: { kind: energy, state: "1.4" }
  Solar Power: { kind: power, state: "120" }
  Electricity Price: { kind: sensor, state: "0.27", attributes: { unit_of_measurement: EUR/kWh } }
  Water Used Today:
    { kind: sensor, state: "142", attributes: { device_class: water, unit_of_measurement: L } }
  Internet: { kind: binary_sensor, state: "on", attributes: { device_class: connectivity } }
  Guest WiFi: switch
  Letterbox: { kind: binary_sensor, area: porch, attributes: { device_class: opening } }
  Front Door Battery: { kind: battery, area: hallway }
  Back Door Battery: { kind: battery, area: kitchen }
  Sam Phone: { kind: notify, platform: mobile_app }
  Chores: { kind: todo, items: [Descale the kettle] }
  Workday: { kind: binary_sensor, state: "on" }
  Car Battery:
    {
      kind: sensor,
      area: garage,
      state: "64",
      attributes: { device_class: battery, unit_of_measurement: "%" },
    }
  Patio Heater: { kind: plug, area: garden }
  Rain Today:
    {
      kind: sensor,
      area: garden,
      state: "1.2",
      attributes: { device_class: precipitation, unit_of_measurement: mm },
    }
  Bread Maker: { kind: plug, area: kitchen }
  Kettle Power: { kind: power, area: kitchen, state: "0" }
  Fish Tank: { kind: plug, area: dining_room, state: "on" }
  Dishwasher Programme: { kind: select, area: kitchen, attributes: { options: [Eco, Quick, Intensive] } }
