import { listOf } from "@homie/core";
import type { Entity } from "@homie/mcp";
import { ok } from "../doctor/finding.js";
import type { Found } from "./connecting.js";
import { choicesOf, entityNamed, type Step } from "./step.js";

const isSensor = ({ domain }: Entity): boolean => domain.endsWith("sensor");

const LISTS = {
  calendar: {
    path: ["context", "calendars"],
    question: "Which calendars may Homie read? It shows them on screens, and plans with them.",
    fits: ({ domain }: Entity) => domain === "calendar",
  },
  person: {
    path: ["context", "people"],
    question: "Whose presence may Homie read?",
    fits: ({ domain }: Entity) => domain === "person",
  },
  sensor: {
    path: ["policy", "allow", "entities"],
    question: "Which other sensors may Homie read? Those exposed to Assist it can already.",
    fits: isSensor,
  },
} as const;

const SPECIAL_SENSORS = [
  {
    flag: "sleepSensor",
    key: "sleep_sensor",
    question: "Which sensor says how you slept? A poor night makes the morning gentler.",
    isLikely: ({ id }: Entity) => /sleep|in_bed|bed_occupancy/.test(id),
  },
  {
    flag: "scoreSensor",
    key: "score_sensor",
    question: "Which sensor has your team's score, for Game Day?",
    isLikely: ({ id, attributes }: Entity) =>
      "team_score" in attributes || /(team|game|match)_score/.test(id),
  },
] as const;

async function chooseSome(
  { flags, draft, dialogue }: Step,
  { usable, hidden }: Found,
  noun: keyof typeof LISTS,
): Promise<Entity[]> {
  const { path, question, fits } = LISTS[noun];
  const { context, policy } = draft.config;
  const listed = [...Object.values(context).flat(), ...policy.allow.entities];
  const isNew = ({ id }: Entity): boolean => !listed.includes(id);
  const offered = hidden.filter((entity) => fits(entity) && isNew(entity) && !entity.secondary);
  const names =
    flags[noun] ?? (offered.length > 0 ? await dialogue.ask?.some(question, choicesOf(offered)) : []);
  const all = [...usable, ...hidden].filter(fits);
  const chosen = [...new Set(names?.map((name) => entityNamed(all, name, noun)))];
  const items = chosen.filter(isNew).map(({ id }) => id);
  if (items.length > 0) draft.change({ path, items });
  return chosen;
}

async function chooseSpecial(
  { flags, draft, dialogue }: Step,
  { usable, hidden }: Found,
  { flag, key, question, isLikely }: (typeof SPECIAL_SENSORS)[number],
): Promise<Entity[]> {
  const sensors = [...usable, ...hidden].filter(isSensor);
  const current = draft.config.context[key];
  const offered = current ? [] : sensors.filter(isLikely);
  const name =
    flags[flag] ??
    (offered.length > 0 ? await dialogue.ask?.one(question, choicesOf(offered), "None") : undefined);
  if (name === undefined) return [];
  const sensor = entityNamed(sensors, name, "sensor");
  if (sensor.id !== current) draft.change({ path: ["context", key], value: sensor.id });
  return [sensor];
}

/** Asks what Homie may read of what Home Assistant hides from Assist. Nothing is allowed unasked, or taken away. */
export async function allowReading(step: Step, found: Found): Promise<void> {
  const chosen = [
    ...(await chooseSome(step, found, "calendar")),
    ...(await chooseSome(step, found, "person")),
  ];
  for (const special of SPECIAL_SENSORS) chosen.push(...(await chooseSpecial(step, found, special)));
  chosen.push(...(await chooseSome(step, found, "sensor")));
  const already = found.usable.filter((entity) => LISTS.calendar.fits(entity) || LISTS.person.fits(entity));
  const names = [...new Set([...already, ...chosen])].map(({ name }) => name);
  if (names.length > 0) step.dialogue.tell(ok(`Homie may read ${listOf(names)}.`));
}
