import { type Caller, type ScoreCard, shorten } from "@homie/core";
import { type Entity, listAttribute } from "../../home/entity.js";
import type { ToolContext } from "../../tools/context.js";
import { type CardReading, sift } from "./reader.js";

// Team Tracker's names for the two sides, then the other common pair.
const SIDE_PREFIXES = [
  ["team", "opponent"],
  ["home", "away"],
];
const GAME_STATES: Record<string, string> = {
  PRE: "Not started",
  IN: "Live",
  POST: "Final",
  BYE: "No game",
  NOT_FOUND: "No game",
};

function firstOf({ attributes }: Entity, ...names: string[]): string | undefined {
  const value = names
    .map((name) => attributes[name])
    .find((item) => typeof item === "string" || typeof item === "number");
  return value === undefined ? undefined : shorten(String(value), 60);
}

const prefixesOf = (entity: Entity): string[] | undefined =>
  SIDE_PREFIXES.find((pair) => pair.every((prefix) => `${prefix}_score` in entity.attributes));

function scoreOf(entity: Entity): ScoreCard {
  const pair = /^(\d+)\s*[-–:]\s*(\d+)$/.exec(entity.state)?.slice(1);
  const prefixes = prefixesOf(entity) ?? (pair && ["home", "away"]);
  if (!prefixes)
    return { kind: "score", sides: [{ name: shorten(entity.name, 60), score: shorten(entity.state, 20) }] };
  const sides = prefixes.map((prefix, index) => ({
    name: firstOf(entity, `${prefix}_name`, `${prefix}_team`, `${prefix}_abbr`) ?? (index ? "Away" : "Home"),
    score: firstOf(entity, `${prefix}_score`) ?? pair?.[index] ?? "–",
    color: listAttribute(entity, `${prefix}_colors`).find((color) => /^#[0-9a-f]{6}$/i.test(color)),
  }));
  const gameClock = entity.state === "POST" ? undefined : firstOf(entity, "clock", "status");
  return { kind: "score", sides, status: gameClock ?? GAME_STATES[entity.state] };
}

/** The named sensor, or homie.yaml's, or else one that looks like a game's. */
export function readScore(context: ToolContext, entityId: string | undefined, caller: Caller): CardReading {
  const wanted = entityId ?? context.config.context.score_sensor;
  const all = context.home
    .entities()
    .filter((entity) => (wanted ? entity.id === wanted : prefixesOf(entity)));
  const { visible, hints } = sift(context, all, caller);
  const entity = visible.find(({ state }) => state === "IN") ?? visible[0];
  if (entity && !["unavailable", "unknown"].includes(entity.state))
    return { card: scoreOf(entity), watches: visible.map(({ id }) => id) };
  const why = entity
    ? `${entity.name} is ${entity.state}.`
    : hints.join(" ") ||
      "Name a sensor as context.score_sensor in homie.yaml, and check that whoever asked may read sensors.";
  return {
    card: {
      kind: "score",
      sides: [],
      notice: entity ? "The score sensor is not answering" : "No score sensor is available",
    },
    watches: visible.map(({ id }) => id),
    note: `There is no score to show, and the screen says so. ${why}`,
    unreachable: entity !== undefined,
  };
}
