import { type Color, colorDistance, minutes, parseColor } from "@homie/core";
import type { EntityFile, HomeFile } from "@homie/simulator";
import { expect } from "vitest";
import type { TestHomie } from "#test/support/test-homie.js";

export const PLAYLISTS = ["Wake Up Gently", "Morning Energy", "Stadium Anthems", "Lazy Sunday"];

const speaker = (id: string, area: string, name: string): EntityFile => ({
  entity_id: `media_player.${id}`,
  name,
  area,
  state: "idle",
  playlists: PLAYLISTS,
});
export const screen = (id: string, area: string, name: string): EntityFile => ({
  entity_id: `media_player.${id}`,
  name,
  area,
  state: "off",
  platform: "cast",
  attributes: { device_class: "tv" },
});
const lamp = (id: string, area: string, name: string): EntityFile => ({
  entity_id: `light.${id}`,
  name,
  area,
  state: "off",
});

export const LOUNGE_LAMPS = ["light.ceiling", "light.pendant", "light.shelf", "light.tv_backlight"];

const ENTITIES: EntityFile[] = [
  lamp("bedside", "bedroom", "Bedside"),
  lamp("hall", "hallway", "Hall Light"),
  lamp("ceiling", "living_room", "Ceiling"),
  lamp("pendant", "living_room", "Pendant"),
  lamp("shelf", "living_room", "Shelf"),
  lamp("tv_backlight", "living_room", "TV Backlight"),
  { entity_id: "switch.heater", name: "Heater", area: "living_room", state: "off" },
  { entity_id: "lock.front_door", name: "Front Door", area: "hallway", state: "locked" },
  speaker("bedroom_speaker", "bedroom", "Bedroom Speaker"),
  speaker("lounge_speaker", "living_room", "Lounge Speaker"),
  screen("bedroom_display", "bedroom", "Bedroom Display"),
  screen("lounge_tv", "living_room", "Lounge TV"),
  {
    entity_id: "binary_sensor.hall_motion",
    name: "Hall Motion",
    area: "hallway",
    state: "off",
    attributes: { device_class: "motion" },
  },
  { entity_id: "sensor.team_score", name: "Team Score", state: "0" },
  {
    entity_id: "weather.home",
    name: "Home",
    state: "cloudy",
    attributes: { temperature: 8, temperature_unit: "°C" },
  },
  { entity_id: "calendar.family", name: "Family", state: "off" },
  { entity_id: "tts.voice", name: "Voice", state: "unknown" },
];

/** A small home with ideal devices, all exposed. */
export function flat({
  without = [],
  plus = [],
}: {
  without?: string[];
  plus?: EntityFile[];
} = {}): HomeFile {
  const replaced = [...without, ...plus.map((entity) => entity.entity_id)];
  return {
    expose: "all",
    integrations: ["dash_cast"],
    areas: [
      { id: "bedroom", name: "Bedroom" },
      { id: "hallway", name: "Hallway" },
      { id: "living_room", name: "Living Room" },
    ],
    entities: [...ENTITIES.filter((entity) => !replaced.includes(entity.entity_id)), ...plus],
  };
}

export const brightness = ({ house }: TestHomie, id: string): number =>
  house.physical(id).on ? (house.physical(id).brightness ?? 100) : 0;

export const isNear = (color: Color | undefined, wanted: string): boolean =>
  color !== undefined && colorDistance(color, parseColor(wanted)) < 0.05;

export const expectAbout = (value: number | undefined, wanted: number, within = 2) =>
  expect(Math.abs(value! - wanted), `${value} against ${wanted}`).toBeLessThanOrEqual(within);

export const advanceMinutes = ({ clock }: TestHomie, count: number) => clock.advance(minutes(count));

export const commandsTo = ({ house }: TestHomie, id: string, sinceMs = 0) =>
  house.commands.filter((command) => command.entityId === id && command.at >= sinceMs);

/** Lets work that waits on real sockets, such as a model's, go on while the fake clock creeps. */
export async function creepUntil({ clock }: TestHomie, done: () => unknown, stepMs = 5): Promise<void> {
  await expect.poll(() => clock.advance(stepMs).then(done), { interval: 2, timeout: 40_000 }).toBeTruthy();
}

export const untilBriefsDone = (test: TestHomie) =>
  creepUntil(test, () =>
    test.homie.book.active().every((run) => run.state !== "planning" && !test.homie.team.isWorkingOn(run)),
  );
