import { parseYaml, readTypedText, readYamlFile } from "@homie/core";
import { z } from "zod";
import { climateSection } from "./climate/config.js";
import { hapticsSection } from "./haptics/config.js";
import { policySections } from "./home/policy/config.js";
import { entityIdField, roomsSection } from "./home/rooms-config.js";
import { learningSection } from "./learning/config.js";
import { scentSection } from "./scent/config.js";
import { screensSections } from "./screens/config.js";
import { serverSections } from "./server/config.js";
import type { Settings } from "./settings.js";
import { soundSections } from "./sound/config.js";
import { timelineSections } from "./timeline/config.js";
import { storeSection } from "./upkeep/config.js";

/** What Homie reads to know the moment. Naming an entity here lets agents read it. */
const contextSection = z
  .strictObject({
    weather: entityIdField.optional(),
    calendars: z.array(entityIdField).default([]),
    people: z.array(entityIdField).default([]),
    sleep_sensor: entityIdField.optional(),
    score_sensor: entityIdField.optional(),
  })
  .prefault({});

/** The parts of `homie.yaml` that the bridge reads. */
export const bridgeSections = {
  rooms: roomsSection,
  context: contextSection,
  climate: climateSection,
  scent: scentSection,
  haptics: hapticsSection,
  learning: learningSection,
  store: storeSection,
  ...policySections,
  ...timelineSections,
  ...soundSections,
  ...screensSections,
  ...serverSections,
};

// One file serves both commands, so `homie-mcp` passes over what only `homie` reads.
const unread = z.unknown().optional();
export const bridgeConfig = z.strictObject({
  ...bridgeSections,
  discord: unread,
  schedules: unread,
  triggers: unread,
  house: unread,
  voice: unread,
  experiences: unread,
  roles: unread,
  default_rooms: unread,
  model: unread,
  switchboard: unread,
  notify: unread,
  security: unread,
});

export type BridgeConfig = z.output<z.ZodObject<typeof bridgeSections>>;

export function readConfig<Schema extends z.ZodType>(
  { configPath, configNamed }: Settings,
  schema: Schema,
): z.output<Schema> {
  return configNamed
    ? readYamlFile(configPath, schema)
    : parseYaml(readTypedText(configPath) ?? "", schema, configPath);
}
