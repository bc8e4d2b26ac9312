import { readFileSync } from "node:fs";
import {
  check,
  codeOf,
  didYouMean,
  HomieError,
  messageOf,
  parseLocalTime,
  quote,
  readYamlFile,
} from "@homie/core";
import { z } from "zod";

const name = z.string().min(1);
const names = z.array(name).optional();
const values = z.record(z.string(), z.unknown());

const area = z.strictObject({
  id: name.optional(),
  name: name.optional(),
  floor: name.nullish(),
  aliases: names,
  labels: names,
});

const device = z.strictObject({
  id: name,
  name: name.optional(),
  area: name.optional(),
  manufacturer: name.optional(),
  model: name.optional(),
  /** The device that this one is part of, and whose area it inherits. */
  parent: name.optional(),
  /** The bridge that it is reached through. */
  via: name.optional(),
  config_entry: name.optional(),
  labels: names,
});

const moment = name.refine(
  (text) => [text, `2027-01-01T${text}`].some((time) => !Number.isNaN(parseLocalTime(time, "UTC"))),
  "Give an ISO time, a date, or a time of day such as 09:30.",
);

const calendarEvent = z.strictObject({
  summary: name,
  /** An ISO time; a date, for all day; or a time of day such as `09:30`, for every day. */
  start: moment,
  end: moment.optional(),
  description: z.string().optional(),
  location: z.string().optional(),
});

const entity = z.strictObject({
  entity_id: z.string().regex(/^\w+\.[^.]+$/, "An entity id looks like light.desk_lamp."),
  name: z.string().optional(),
  area: name.nullish(),
  device: name.nullish(),
  state: z.string().optional(),
  attributes: values.optional(),
  /** As in Home Assistant, null stands for the entity's own name. */
  aliases: z.array(name.nullable()).optional(),
  labels: names,
  exposed: z.boolean().optional(),
  hidden: z.boolean().optional(),
  entity_category: z.enum(["config", "diagnostic"]).optional(),
  platform: name.optional(),
  config_entry: name.optional(),
  profile: name.optional(),
  /** False for an entity with no unique id, which can have no area, device or aliases. */
  registry: z.boolean().optional(),
  /** Of a group or a scene. A scene turns them on, unless `scene` says otherwise. */
  members: names,
  scene: z.record(z.string(), z.union([z.string(), values])).optional(),
  /** Of a weather entity. An entry with no `datetime` is counted on from now. */
  forecast: z.union([z.array(values), z.record(z.string(), z.array(values))]).optional(),
  events: z.array(calendarEvent).optional(),
  /** Of a to-do list. */
  items: z.array(z.union([z.string(), values])).optional(),
  /** Of a script, as Home Assistant's own scripts have them. */
  fields: z.record(z.string(), values).optional(),
  description: z.string().optional(),
  /** Of a player: the titles that it offers to browse and search. */
  playlists: names,
  /** Whatever the entity's integration wants to be told. */
  options: values.optional(),
});

const isTimeZone = (zone: string): boolean => {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: zone }));
  } catch {
    return false;
  }
};

const homeFile = z.strictObject({
  name: name.optional(),
  time_zone: name.refine(isTimeZone, "Give an IANA time zone, such as Europe/London.").optional(),
  language: name.optional(),
  unit_system: z.enum(["metric", "us_customary"]).optional(),
  expose: z.enum(["all", "default"]).optional(),
  /** Integrations that are installed besides the entities' own platforms, such as `dash_cast`. */
  integrations: names,
  areas: z.array(area).optional(),
  devices: z.array(device).optional(),
  entities: z.array(entity).optional(),
});

export type HomeFile = z.output<typeof homeFile>;
export type AreaFile = z.output<typeof area>;
export type DeviceFile = z.output<typeof device>;
export type EntityFile = z.output<typeof entity>;
export type CalendarEvent = z.output<typeof calendarEvent>;

function readJson(path: string): HomeFile {
  let data: unknown;
  try {
    data = JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
  } catch (error) {
    throw codeOf(error) === "ENOENT"
      ? new HomieError("missing_file", `There is no file at ${path}. Check the path.`)
      : new HomieError("invalid_file", `Cannot read ${path} as JSON: ${messageOf(error)}.`);
  }
  const checked = check(homeFile, data);
  if (checked.ok) return checked.value;
  throw new HomieError(
    "invalid_file",
    checked.problems.map(({ message }) => `${path}: ${message}`).join("\n"),
  );
}

/** Reads a home from JSON or YAML. Unlike a home made in code, a file must list the areas that it uses. */
export function readHomeFile(path: string): HomeFile {
  const home = /\.ya?ml$/i.test(path) ? readYamlFile(path, homeFile) : readJson(path);
  const refuse = (cause: string): never => {
    throw new HomieError("invalid_file", `${path}: ${cause}`);
  };
  if (!home.entities?.length) refuse('It has no entities. List at least one under "entities".');
  const areas = (home.areas ?? []).flatMap(({ id, name }) => [id ?? [], name ?? []].flat());
  for (const user of [...(home.devices ?? []), ...(home.entities ?? [])]) {
    if (!user.area || areas.includes(user.area)) continue;
    const hint = didYouMean(user.area, areas) || ' Add it to "areas".';
    refuse(`${"id" in user ? user.id : user.entity_id} is in the unknown area ${quote(user.area)}.${hint}`);
  }
  return home;
}
