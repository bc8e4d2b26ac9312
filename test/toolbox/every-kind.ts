import type { HomeFile } from "@homie/simulator";

const features = (supported_features: number, more = {}) => ({ supported_features, ...more });

/** One device of each kind, able to do nearly all that its kind can. */
export const EVERY_KIND: HomeFile = {
  expose: "all",
  areas: [{ id: "den", name: "Den" }],
  entities: [
    {
      entity_id: "light.lamp",
      state: "off",
      attributes: features(36, {
        supported_color_modes: ["color_temp", "hs"],
        min_color_temp_kelvin: 2200,
        max_color_temp_kelvin: 6500,
      }),
    },
    {
      entity_id: "media_player.speaker",
      state: "off",
      attributes: features(
        1 + 2 + 4 + 8 + 16 + 32 + 128 + 256 + 512 + 2048 + 4096 + 16_384 + 32_768 + 65_536 + 262_144,
        {
          device_class: "speaker",
          volume_level: 0.2,
          source_list: ["Radio", "Line in"],
          sound_mode_list: ["Music", "Night"],
        },
      ),
    },
    { entity_id: "media_player.tv", attributes: features(128 + 256, { device_class: "tv" }) },
    { entity_id: "switch.plug", state: "off" },
    { entity_id: "switch.diffuser", state: "off" },
    { entity_id: "input_boolean.guests", state: "off" },
    {
      entity_id: "fan.ceiling",
      state: "off",
      attributes: features(63, { percentage_step: 100 / 3, preset_modes: ["auto", "sleep"] }),
    },
    {
      entity_id: "cover.blind",
      state: "closed",
      attributes: features(255, { device_class: "blind", current_position: 0, current_tilt_position: 0 }),
    },
    {
      entity_id: "valve.mains",
      state: "closed",
      attributes: features(15, { device_class: "water", current_position: 0 }),
    },
    {
      entity_id: "climate.thermostat",
      state: "heat",
      attributes: features(1 + 2 + 4 + 8 + 16 + 32 + 128 + 256, {
        hvac_modes: ["off", "heat", "cool", "heat_cool"],
        min_temp: 7,
        max_temp: 30,
        min_humidity: 30,
        max_humidity: 70,
        temperature: 19,
        preset_modes: ["home", "eco"],
        fan_modes: ["low", "high"],
        swing_modes: ["off", "on"],
      }),
    },
    {
      entity_id: "humidifier.mist",
      state: "off",
      attributes: features(1, {
        min_humidity: 30,
        max_humidity: 80,
        humidity: 40,
        available_modes: ["normal", "baby"],
      }),
    },
    {
      entity_id: "water_heater.tank",
      state: "eco",
      attributes: features(15, {
        min_temp: 40,
        max_temp: 70,
        temperature: 50,
        operation_list: ["eco", "performance", "off"],
      }),
    },
    {
      entity_id: "vacuum.robot",
      attributes: features(4 + 8 + 16 + 32 + 512 + 1024 + 4096 + 8192, { fan_speed_list: ["quiet", "max"] }),
    },
    { entity_id: "lawn_mower.sheep", attributes: features(7) },
    { entity_id: "lock.door", state: "locked", attributes: features(1) },
    {
      entity_id: "alarm_control_panel.house",
      attributes: features(1 + 2 + 4 + 16 + 32, { code_format: "number" }),
    },
    { entity_id: "scene.evening", members: ["switch.plug"] },
    {
      entity_id: "script.greet",
      description: "Greets someone.",
      fields: {
        who: { required: true, selector: { text: {} } },
        delay: { selector: { number: { min: 0, max: 9 } } },
      },
    },
    { entity_id: "button.bell" },
    { entity_id: "input_button.ping" },
    { entity_id: "number.level", state: "1", attributes: { min: 0, max: 10, step: 0.5 } },
    { entity_id: "input_number.target", state: "1", attributes: { min: 0, max: 10, step: 1 } },
    { entity_id: "select.programme", state: "Eco", attributes: { options: ["Eco", "Quick"] } },
    { entity_id: "input_select.mood", state: "Calm", attributes: { options: ["Calm", "Busy"] } },
    { entity_id: "text.sign", state: "Hello" },
    { entity_id: "input_text.note", state: "Hello" },
    { entity_id: "todo.shopping", items: ["Milk"], attributes: features(1 + 2 + 4 + 16 + 32 + 64) },
    {
      entity_id: "sensor.warmth",
      state: "19.5",
      attributes: { device_class: "temperature", unit_of_measurement: "°C" },
    },
    {
      entity_id: "weather.home",
      state: "rainy",
      attributes: features(1),
      forecast: [{ condition: "sunny", temperature: 12 }],
    },
    {
      entity_id: "calendar.family",
      events: [{ summary: "Dentist", start: "09:30" }],
      attributes: features(1),
    },
    { entity_id: "siren.hall", state: "off" },
    { entity_id: "counter.cups", state: "0" },
    { entity_id: "notify.phone" },
  ].map((entity) => ({ ...entity, area: "den" })),
};

type Step = [action: string, args?: Record<string, unknown>, seen?: Record<string, unknown>, status?: string];

/** Actions in an order that works, each with the state and attributes that it must leave. */
export const STEPS: Record<string, Step[]> = {
  "light.lamp": [
    [
      "turn_on",
      { brightness: 40, color: "3000K" },
      { state: "on", brightness: 102, color_temp_kelvin: 3000 },
    ],
    ["brighten", {}, { brightness: 153 }],
    ["dim", { step: 40 }, { brightness: 51 }],
    ["turn_off", {}, { state: "off" }],
    ["toggle", {}, { state: "on" }],
  ],
  "media_player.speaker": [
    ["turn_on"],
    ["play", {}, { state: "playing" }],
    ["set_volume", { volume: 30 }, { volume_level: 0.3 }],
    ["volume_up", {}, { volume_level: 0.4 }],
    ["volume_down", {}, { volume_level: 0.3 }],
    ["mute", {}, { is_volume_muted: true }],
    ["unmute", {}, { is_volume_muted: false }],
    ["next_track", {}, {}, "done|pending"],
    ["previous_track", {}, {}, "done|pending"],
    ["seek", { position: 30 }, { media_position: 30 }],
    ["set_shuffle", { shuffle: true }, { shuffle: true }],
    ["set_repeat", { repeat: "all" }, { repeat: "all" }],
    ["select_source", { source: "line in" }, { source: "Line in" }],
    ["select_sound_mode", { sound_mode: "Night" }, { sound_mode: "Night" }],
    ["pause", {}, { state: "paused" }],
    ["play", {}, { state: "playing" }],
    ["stop", {}, { state: "idle" }],
    ["turn_off", {}, { state: "off" }],
  ],
  "switch.plug": [
    ["turn_on", {}, { state: "on" }],
    ["toggle", {}, { state: "off" }],
    ["turn_off", {}, {}, "unchanged"],
  ],
  "input_boolean.guests": [["turn_on", {}, { state: "on" }]],
  "fan.ceiling": [
    ["turn_on", {}, { state: "on" }],
    ["set_speed", { speed: 30 }, { percentage: 33 }],
    ["oscillate", { oscillating: true }, { oscillating: true }],
    ["set_direction", { direction: "reverse" }, { direction: "reverse" }],
    ["set_preset_mode", { preset_mode: "sleep" }, { preset_mode: "sleep" }],
    ["turn_off", {}, { state: "off" }],
  ],
  "cover.blind": [
    ["set_position", { position: 40 }, { current_position: 40 }],
    ["open", {}, { current_position: 100 }],
    ["stop", {}, {}, "done|unchanged"],
    ["open_tilt", {}, { current_tilt_position: 100 }],
    ["set_tilt", { tilt: 30 }, { current_tilt_position: 30 }],
    ["stop_tilt", {}, {}, "pending"],
    ["close_tilt", {}, { current_tilt_position: 0 }],
    ["close", {}, { state: "closed" }],
  ],
  "valve.mains": [
    ["open", {}, { state: "open" }],
    ["set_position", { position: 50 }, { current_position: 50 }],
    ["stop", {}, {}, "done|unchanged"],
    ["close", {}, { state: "closed" }],
  ],
  "switch.diffuser": [
    ["diffuse", { minutes: 5 }, { state: "on" }],
    ["turn_off", {}, { state: "off" }],
  ],
  "climate.thermostat": [
    ["change_temperature", { to: "68 F" }, { temperature: 20 }],
    ["set_temperature", { temperature: "21.5" }, { temperature: 21.5 }],
    ["set_hvac_mode", { hvac_mode: "heat_cool" }, { state: "heat_cool" }],
    ["set_temperature_range", { low: 18, high: 24 }, { target_temp_low: 18, target_temp_high: 24 }],
    ["set_humidity", { humidity: 45 }, { humidity: 45 }],
    ["set_preset_mode", { preset_mode: "eco" }, { preset_mode: "eco" }],
    ["set_fan_mode", { fan_mode: "high" }, { fan_mode: "high" }],
    ["set_swing_mode", { swing_mode: "on" }, { swing_mode: "on" }],
    ["turn_off", {}, { state: "off" }],
    ["turn_on"],
  ],
  "humidifier.mist": [
    ["turn_on", {}, { state: "on" }],
    ["set_humidity", { humidity: 55 }, { humidity: 55 }],
    ["set_mode", { mode: "baby" }, { mode: "baby" }],
    ["turn_off", {}, { state: "off" }],
  ],
  "water_heater.tank": [
    ["set_temperature", { temperature: 60 }, { temperature: 60 }],
    ["set_operation_mode", { operation_mode: "performance" }, { state: "performance" }],
    ["set_away_mode", { away_mode: true }, { away_mode: "on" }],
    ["turn_off", {}, { state: "off" }],
    ["turn_on"],
  ],
  "vacuum.robot": [
    ["start", {}, { state: "cleaning" }],
    ["set_fan_speed", { fan_speed: "max" }, { fan_speed: "max" }],
    ["pause", {}, { state: "paused" }],
    ["clean_spot", {}, { state: "cleaning" }],
    ["stop", {}, { state: "idle" }],
    ["locate", {}, {}, "pending"],
    ["dock", {}, { state: "returning" }, "pending"],
  ],
  "lawn_mower.sheep": [
    ["start", {}, { state: "mowing" }],
    ["pause", {}, { state: "paused" }],
    ["dock", {}, { state: "docked" }],
  ],
  "lock.door": [
    ["unlock", {}, { state: "unlocked" }],
    ["lock", {}, { state: "locked" }],
    ["open", {}, { state: "open" }],
  ],
  "alarm_control_panel.house": [
    ...["home", "away", "night", "custom_bypass", "vacation"].map(
      (mode): Step => [`arm_${mode}`, { code: "0123" }, { state: `armed_${mode}` }],
    ),
    ["disarm", { code: "0123" }, { state: "disarmed" }],
  ],
  "scene.evening": [["activate", { transition: 500 }]],
  "script.greet": [
    ["run", { who: "Ada", script_delay: 3 }],
    ["stop", {}, { state: "off" }, "done|unchanged"],
  ],
  "button.bell": [["press"]],
  "input_button.ping": [["press"]],
  "number.level": [
    ["set_value", { value: 2.5 }, { state: "2.5" }],
    ["set_value", { value: 3 }, { state: "3.0" }],
  ],
  "input_number.target": [["set_value", { value: 7 }, { state: "7.0" }]],
  "select.programme": [["select_option", { option: "quick" }, { state: "Quick" }]],
  "input_select.mood": [["select_option", { option: "Busy" }, { state: "Busy" }]],
  "text.sign": [
    ["set_value", { value: "Back at 5" }, { state: "Back at 5" }],
    ["clear", {}, { state: "" }],
  ],
  "input_text.note": [["set_value", { value: "Hi" }, { state: "Hi" }]],
  "todo.shopping": [
    ["add_item", { item: "Eggs", due: "2030-01-05", description: "Six" }, { state: "2" }],
    ["add_item", { item: "Tea", due: "2030-01-05 18:00" }, { state: "3" }],
    ["complete_item", { item: "milk" }, { state: "2" }],
    ["reopen_item", { item: "Milk" }, { state: "3" }],
    ["remove_item", { item: "eggs" }, { state: "2" }],
    ["remove_completed", {}, {}, "pending"],
  ],
  "calendar.family": [
    ["create_event", { summary: "Tea", start: "2030-01-05T16:00" }, {}, "pending"],
    ["create_event", { summary: "Trip", start: "2030-01-06", end: "2030-01-07" }, {}, "pending"],
  ],
  "siren.hall": [
    ["turn_on", {}, { state: "on" }],
    ["turn_off", {}, { state: "off" }],
  ],
  "counter.cups": [
    ["increment", {}, { state: "1" }],
    ["set_value", { value: 5 }, { state: "5" }, "pending"],
  ],
  "notify.phone": [["send_message", { message: "Dinner" }]],
};

/** Reads, after the steps, and what each one's text must hold. */
export const READS: [entityId: string, args: Record<string, unknown>, text: RegExp][] = [
  ["sensor.warmth", {}, /19\.5/],
  ["sensor.warmth", { action: "get_history", hours: 1 }, /warmth/i],
  ["weather.home", { action: "get_forecast", type: "daily" }, /sunny/],
  ["calendar.family", { action: "get_events", start: "2030-01-05", days: 3 }, /Tea[^]*Trip/],
  ["todo.shopping", { action: "list_items" }, /2 to do[^]*Milk[^]*Tea \(due 2030-01-05/],
];
