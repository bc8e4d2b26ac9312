import type { HomeFile } from "@homie/simulator";

export const SEARCH_HOME: HomeFile = {
  areas: [
    { id: "study", name: "Study", floor: "Downstairs" },
    { id: "kitchen", name: "Kitchen", floor: "Downstairs" },
    { id: "bedroom", name: "Bedroom", floor: "Upstairs" },
  ],
  entities: [
    { entity_id: "light.study_ceiling", name: "Study Ceiling", area: "study" },
    { entity_id: "light.study_desk", name: "Desk Lamp", area: "study" },
    { entity_id: "light.bedside", name: "Bedside Lamp", area: "bedroom", aliases: [null, "the little one"] },
    { entity_id: "light.ke_ting", name: "客厅灯", aliases: [] },
    { entity_id: "light.torsher", name: "Торшер" },
    { entity_id: "climate.study", name: "Study Thermostat", area: "study" },
    { entity_id: "climate.bedroom", name: "Bedroom Thermostat", area: "bedroom" },
    { entity_id: "cover.study", name: "Study Blind", area: "study", attributes: { device_class: "blind" } },
    { entity_id: "switch.cafe", name: "Café", area: "kitchen" },
    { entity_id: "switch.plug_3", name: "Space Heater", area: "kitchen" },
    { entity_id: "switch.plug_4", name: "Piano Lid", area: "kitchen" },
    { entity_id: "media_player.kitchen", name: "Kitchen Speaker", area: "kitchen" },
    { entity_id: "vacuum.robot", name: "Dusty", area: "kitchen" },
    { entity_id: "lock.front", name: "Front Door" },
    {
      entity_id: "sensor.study_temperature",
      name: "Study Temperature",
      area: "study",
      state: "18",
      attributes: { device_class: "temperature" },
    },
    { entity_id: "sensor.bedroom_pressure", name: "Bedroom Pressure", state: "1013", exposed: true },
  ],
};
