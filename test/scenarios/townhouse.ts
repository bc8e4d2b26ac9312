import type { EntityFile, HomeFile } from "@homie/simulator";
import { startTestHomie, type TestHomie } from "#test/support/test-homie.js";
import { brightness, PLAYLISTS, screen } from "./flat.js";

const [PLAYS, GROUPS] = [1_219_135, 524_288];

export const speaker = (room: string, features = PLAYS + GROUPS): EntityFile => ({
  entity_id: `media_player.${room}`,
  name: `${room} speaker`,
  area: room,
  state: "idle",
  playlists: [...PLAYLISTS, "Road Trip"],
  attributes: { volume_level: 0.1, supported_features: features, device_class: "speaker" },
});
export const loneSpeaker = (room: string) => speaker(room, PLAYS);

export const sensor = (id: string, area: string, name: string, deviceClass: string): EntityFile => ({
  entity_id: `binary_sensor.${id}`,
  name,
  area,
  state: "off",
  attributes: { device_class: deviceClass },
});

export const person = (id: string, state: string): EntityFile => ({
  entity_id: `person.${id}`,
  name: id,
  state,
});

export const panel = (state: string): EntityFile => ({
  entity_id: "alarm_control_panel.house",
  name: "Alarm",
  state,
});

const ROOMS = [
  { id: "living_room", name: "Living Room", floor: "Ground Floor" },
  { id: "kitchen", name: "Kitchen", floor: "Ground Floor" },
  { id: "hallway", name: "Hallway", floor: "Ground Floor" },
  { id: "office", name: "Office", floor: "Top Floor" },
  { id: "bedroom", name: "Bedroom", floor: "Top Floor" },
  { id: "garden", name: "Garden" },
];

export const LAMPS = ROOMS.map(({ id }) => `light.${id}`);

const ENTITIES: EntityFile[] = [
  ...ROOMS.flatMap(({ id, name }) => [
    { entity_id: `light.${id}`, name: `${name} Ceiling`, area: id, state: "off" },
    sensor(`${id}_motion`, id, `${name} Motion`, "motion"),
  ]),
  ...["living_room", "kitchen", "bedroom"].map((room) => speaker(room)),
  loneSpeaker("office"),
  screen("lounge_tv", "living_room", "Lounge TV"),
  screen("kitchen_display", "kitchen", "Kitchen Display"),
  sensor("front_door", "hallway", "Front Door", "door"),
  { entity_id: "lock.front_door", name: "Front Door Lock", area: "hallway", state: "locked" },
  { entity_id: "camera.kitchen", name: "Kitchen Camera", area: "kitchen", state: "idle" },
  { entity_id: "camera.hallway", name: "Hallway Camera", area: "hallway", state: "idle" },
  { entity_id: "notify.pixel", platform: "mobile_app" },
  { entity_id: "tts.voice", name: "Voice", state: "unknown" },
];

/** Two floors and a garden. Every room has a lamp and a motion sensor, and all speakers but the office's can be joined. */
export function townhouse(plus: EntityFile[] = [], without: string[] = []): HomeFile {
  const replaced = [...without, ...plus.map(({ entity_id }) => entity_id)];
  return {
    expose: "all",
    integrations: ["dash_cast"],
    areas: ROOMS,
    entities: [...ENTITIES.filter(({ entity_id }) => !replaced.includes(entity_id)), ...plus],
  };
}

/** The rooms whose lamp is on. */
export const lit = (test: TestHomie) =>
  LAMPS.filter((id) => brightness(test, id) > 0).map((id) => id.slice(6));

export const player = ({ bridge }: TestHomie, room: string) => bridge.home.entity(`media_player.${room}`)!;

/** The rooms whose speaker can be heard. */
export const heard = (test: TestHomie) =>
  ["living_room", "kitchen", "office", "bedroom"].filter(
    (room) =>
      player(test, room).state === "playing" && Number(player(test, room).attributes.volume_level) > 0,
  );

export const titles = ({ homie }: TestHomie) => homie.book.active().map(({ plan }) => plan.title);

/** Closes Homie, and starts it again on the same house and store. */
export async function restart(test: TestHomie, whileDown?: () => unknown): Promise<TestHomie> {
  await test.close();
  await whileDown?.();
  return startTestHomie({ house: test.house, store: test.store, clock: test.clock });
}
