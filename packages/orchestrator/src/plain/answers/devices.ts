import { codeOf, HomieError } from "@homie/core";
import type { Entity } from "@homie/mcp";
import type { Inquiry } from "../grammar/meaning.js";
import type { State } from "../language/senses.js";
import type { Scene } from "../scene.js";
import { choose, Doubt, type Need } from "../targets/choose.js";
import { classOf, type Kind } from "../targets/kinds.js";
import { describe, holds, measures, readingOf } from "./readings.js";
import { domainOf, type Row, readRows } from "./rows.js";
import { isIn, isUnknown } from "./states.js";

const MOST_SENTENCES = 4;

const USUAL: Partial<Record<State, Kind[]>> = {
  ...{
    on: ["everything"],
    off: ["everything"],
    open: ["door", "window", "gate"],
    closed: ["door", "window", "gate"],
  },
  ...{
    locked: ["lock"],
    unlocked: ["lock"],
    playing: ["player"],
    paused: ["player"],
    home: ["person"],
    away: ["person"],
  },
  ...{
    armed: ["alarm"],
    disarmed: ["alarm"],
    low: ["sensor"],
    unavailable: ["everything", "sensor", "lock", "cover", "thermostat"],
  },
};
const DETECTORS: readonly Kind[] = ["motion", "smoke", "leak", "noise"];

/** "Is there motion?" asks whether it is on. */
const statesOf = ({ states, target, bound, property }: Inquiry): State[] =>
  states.length === 0 && !bound && !property && target.head?.kinds.some((kind) => DETECTORS.includes(kind))
    ? ["on"]
    : states;

/** The devices that a question is about: those that can answer it, or else whatever has that name. */
export function subjectsOf(
  scene: Scene,
  inquiry: Inquiry,
  key: string,
  spokenOf: readonly Entity[],
): Entity[] {
  const { target, form, any } = inquiry;
  const [states, property] = [statesOf(inquiry), inquiry.property];
  const canBe = (entity: Entity): boolean =>
    states.some(
      (state) =>
        isIn({ entity_id: entity.id, device_class: classOf(entity), state: entity.state }, state) !==
        undefined,
    );
  if (target.pronoun && target.terms.length === 0 && !property && spokenOf.some(canBe))
    return spokenOf.filter(canBe);
  const isNamed = target.terms.length > 0;
  const usual = property
    ? (["sensor", "thermostat", "everything", "cover", "humidifier"] as const)
    : (states.map((state) => USUAL[state]).find(Boolean) ?? []);
  const isSensor = (entity: Entity): boolean =>
    !!property && measures(entity, property) && entity.domain === "sensor";
  const tests: (false | Need["fits"])[] = property
    ? [
        isSensor,
        (entity) => holds(entity, property) || measures(entity, property),
        !!target.head && property === "setpoint" && (() => true),
      ]
    : [
        states.length > 0 && canBe,
        isNamed && (({ domain }) => !domain.endsWith("sensor")),
        isNamed && (() => true),
      ];
  // A lamp's brightness is its own, and not the room's.
  if (property && target.head && !target.head.kinds.includes("sensor") && property !== "battery")
    tests.unshift((entity) => holds(entity, property));
  const isSurvey =
    any ||
    form === "count" ||
    form === "which" ||
    (form === "what" && states.length > 0 && !property && states[0] !== "playing");
  const failures: unknown[] = [];
  for (const fits of tests.filter((test) => test !== false)) {
    try {
      return choose(scene, target, {
        key,
        fits,
        usual,
        here: scene.here,
        ignoresHere: isSurvey,
        spread: "always",
      }).entities;
    } catch (error) {
      if (!(error instanceof HomieError)) throw error;
      failures.push(error);
    }
  }
  const hidden = failures.find((failure) => codeOf(failure) === "hidden");
  throw (
    hidden ??
    new HomieError(
      isNamed || property ? "unknown_target" : "not_understood",
      scene.phrasing.say("nothing_to_read"),
    )
  );
}

function holdsFor(row: Row, inquiry: Inquiry): boolean | undefined {
  const [{ bound, property }, [state]] = [inquiry, statesOf(inquiry)];
  if (!bound) return state && isIn(row, state);
  const reading = readingOf(row, property ?? (domainOf(row) === "climate" ? "temperature" : undefined));
  if (typeof reading !== "number") return undefined;
  return bound.side === "above" ? reading > bound.value : reading < bound.value;
}

/** Devices that are alike share a sentence. */
function tell(scene: Scene, rows: readonly Row[], { property }: Inquiry): string {
  const { phrasing } = scene;
  const groups = new Map<string, string[]>();
  for (const row of rows) {
    const state = describe(scene, row, property);
    groups.set(state, [...(groups.get(state) ?? []), row.name]);
  }
  const sentences = [...groups].map(([state, names]) =>
    phrasing.say("is", { state, names: phrasing.list(names), count: names.length }),
  );
  return [
    ...sentences.slice(0, MOST_SENTENCES),
    ...(sentences.length > MOST_SENTENCES ? [phrasing.say("and_others")] : []),
  ].join(" ");
}

export async function answerAbout(
  scene: Scene,
  inquiry: Inquiry,
  subjects: readonly Entity[],
): Promise<string> {
  const { phrasing } = scene;
  const { form, any, target, bound } = inquiry;
  const rows = await readRows(scene, subjects);
  const states = statesOf(inquiry);
  const isTest =
    (states.length === 1 || bound !== undefined) &&
    rows.some(
      (row) => (holdsFor(row, inquiry) !== undefined && !isUnknown(row)) || states[0] === "unavailable",
    );
  if (!isTest && form === "count" && !inquiry.property)
    return phrasing.say("count_all", {
      count: rows.length,
      names: phrasing.list(rows.map(({ name }) => name)),
    });
  if (!isTest) return tell(scene, rows, inquiry);

  const [matches = [], others = []] = [true, false].map((side) =>
    rows.filter((row) => (holdsFor(row, inquiry) === true) === side),
  );
  const shown = {
    ...inquiry,
    property: inquiry.property ?? (states[0] === "playing" ? "track" : undefined),
  } as const;
  const silent = tell(scene, others.filter(isUnknown), inquiry);
  const join = (...sentences: string[]): string => sentences.filter(Boolean).join(" ");
  if (form === "count")
    return join(
      phrasing.say("count", { count: matches.length, total: rows.length }),
      tell(scene, matches, shown),
      silent,
    );
  if (form !== "whether")
    return matches.length > 0
      ? join(tell(scene, matches, shown), silent)
      : rows.length > 2
        ? join(phrasing.say("none"), silent)
        : tell(scene, rows, shown);
  // "Are the doors locked?" is true only of them all, and "are the lights on?" of any.
  const needsAll = !any && (target.all || ["off", "closed", "locked"].includes(states[0] ?? ""));
  const isYes = needsAll ? others.length === 0 : matches.length > 0;
  if (!isYes && (needsAll ? others.every(isUnknown) : others.some(isUnknown)))
    return join(
      tell(
        scene,
        rows.filter((row) => !isUnknown(row)),
        shown,
      ),
      silent,
    );
  return join(phrasing.say(isYes ? "yes" : "no"), tell(scene, isYes ? matches : others, shown));
}

/** Whether the condition of an order holds now, and how things are. Devices that disagree are a doubt. */
export async function check(
  scene: Scene,
  inquiry: Inquiry,
  subjects: readonly Entity[],
  key: string,
): Promise<{ holds: boolean; why: string }> {
  const rows = await readRows(scene, subjects);
  const known = rows.filter((row) => !isUnknown(row) && holdsFor(row, inquiry) !== undefined);
  if (known.length === 0 || (known.length < rows.length && !inquiry.bound))
    throw new HomieError(
      "unavailable",
      scene.phrasing.say("cannot_check", {
        why: tell(
          scene,
          rows.filter((row) => !known.includes(row)),
          inquiry,
        ),
      }),
    );
  const matches = known.filter((row) => holdsFor(row, inquiry));
  const isSplit = matches.length > 0 && matches.length < known.length;
  const needsAll = inquiry.target.all || scene.pins.get(key)?.all;
  const isAny = inquiry.any || (inquiry.states.length === 0 && !inquiry.bound);
  if (isSplit && !needsAll && !isAny)
    throw new Doubt(
      key,
      scene.names.devices.filter(({ id }) => known.some(({ entity_id }) => entity_id === id)),
      false,
    );
  const holds = needsAll ? matches.length === known.length : matches.length > 0;
  return {
    holds,
    why: tell(scene, holds ? matches : known.filter((row) => !matches.includes(row)), inquiry),
  };
}
