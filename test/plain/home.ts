import type { EntityFile, HomeFile } from "@homie/simulator";
import { startTestHomie, type TestHomieOptions } from "#test/support/test-homie.js";

type Attributes = Record<string, unknown>;

export const device = (
  entity_id: string,
  name: string,
  area: string | undefined,
  state: string,
  attributes: Attributes = {},
): EntityFile => ({ entity_id, name, area, state, attributes });

const colorLamp = { supported_color_modes: ["hs", "color_temp"], brightness: 128 };
const speaker = {
  device_class: "speaker",
  supported_features: 21_949,
  volume_level: 0.4,
  media_title: "Blue in Green",
  media_track: 1,
};
const thermostat = {
  hvac_modes: ["off", "heat", "cool"],
  preset_modes: ["eco", "comfort"],
  supported_features: 401,
  temperature: 20,
  current_temperature: 19,
};

export const HOME: HomeFile = {
  expose: "all",
  areas: [
    ...["Kitchen", "Hall", "Living Room", "Garage", "Garden"].map((name) => ({ name, floor: "Ground" })),
    ...["Office", "Bedroom", "Guest Bedroom"].map((name) => ({ name, floor: "Upstairs" })),
  ],
  entities: [
    device("light.kitchen", "Kitchen Ceiling", "Kitchen", "on", colorLamp),
    device("light.counter", "Counter Strip", "Kitchen", "on", colorLamp),
    device("light.hall", "Hall Light", "Hall", "on", { supported_color_modes: ["onoff"] }),
    device("light.play", "Play Corner", "Living Room", "off", colorLamp),
    device("light.office", "Desk Lamp", "Office", "off", colorLamp),
    device("light.bedroom", "Desk Lamp", "Bedroom", "off", colorLamp),
    device("light.guest", "Guest Bedroom Light", "Guest Bedroom", "on", colorLamp),
    device("switch.coffee", "Coffee Machine", "Kitchen", "off"),
    device("switch.garden", "Garden Lights", "Garden", "off"),
    device("fan.office", "Tower Fan", "Office", "off"),
    device("cover.blind", "Bedroom Blinds", "Bedroom", "open", {
      device_class: "blind",
      supported_features: 15,
      current_position: 100,
    }),
    device("cover.garage", "Garage Door", "Garage", "closed", {
      device_class: "garage",
      supported_features: 3,
    }),
    device("lock.front", "Front Door Lock", "Hall", "unlocked"),
    device("binary_sensor.front", "Front Door", "Hall", "off", { device_class: "door" }),
    device("valve.garden", "Irrigation", "Garden", "closed", { supported_features: 3 }),
    device("climate.hall", "Thermostat", "Hall", "heat", thermostat),
    device("media_player.kitchen", "Kitchen Speaker", "Kitchen", "playing", speaker),
    device("media_player.tv", "Telly", "Living Room", "off", {
      device_class: "tv",
      supported_features: 23_997,
      source_list: ["HDMI 1", "HDMI 2"],
    }),
    device("vacuum.robot", "Dusty", "Living Room", "docked"),
    device("lawn_mower.robot", "Goat", "Garden", "docked"),
    device("sensor.office", "Office Temperature", "Office", "26.5", {
      device_class: "temperature",
      unit_of_measurement: "°C",
    }),
    device("sensor.lock", "Front Door Lock Battery", "Hall", "12", {
      device_class: "battery",
      unit_of_measurement: "%",
    }),
    device("binary_sensor.motion", "Garden Motion", "Garden", "on", { device_class: "motion" }),
    { entity_id: "scene.dinner", name: "Dinner", members: ["light.play"] },
    { entity_id: "script.feed", name: "Feed The Cat" },
    { entity_id: "todo.shopping", name: "Groceries", items: ["Milk", "Rice"] },
    {
      ...device("weather.home", "Home", undefined, "cloudy", {
        temperature: 9,
        temperature_unit: "°C",
        supported_features: 1,
      }),
      forecast: [
        { condition: "cloudy", temperature: 10 },
        { condition: "rainy", temperature: 12, precipitation_probability: 80 },
      ],
    },
    {
      entity_id: "calendar.family",
      name: "Family",
      events: [{ summary: "Dentist", start: "23:30", end: "23:45" }],
    },
  ],
};

export const homeWith = (...more: EntityFile[]): HomeFile => ({
  ...HOME,
  entities: [...HOME.entities!, ...more],
});

export async function startHome(options: TestHomieOptions = {}) {
  const started = await startTestHomie({ home: HOME, config: "policy: { approvals: false }", ...options });
  /** The devices that were sent a command, each once. */
  const touched = () => [...new Set(started.house.commands.map(({ entityId }) => entityId))].sort();
  return { ...started, touched };
}
