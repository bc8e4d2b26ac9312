import { HomieError } from "@homie/core";
import type { Entity } from "@homie/mcp";
import type { Inquiry, Target } from "../grammar/meaning.js";
import type { State } from "../language/senses.js";
import type { Scene } from "../scene.js";
import { choose } from "../targets/choose.js";
import type { Need } from "../targets/finder.js";
import { classOf, type Kind } from "../targets/kinds.js";
import { holds, measures } from "./readings.js";
import { isIn } from "./states.js";

const USUAL: Partial<Record<State, Kind[]>> = {
  on: ["everything"],
  off: ["everything"],
  open: ["door", "window", "gate"],
  closed: ["door", "window", "gate"],
  locked: ["lock"],
  unlocked: ["lock"],
  playing: ["player"],
  paused: ["player"],
  home: ["person"],
  away: ["person"],
  armed: ["alarm"],
  disarmed: ["alarm"],
  low: ["sensor"],
  unavailable: ["everything", "sensor", "lock", "cover", "thermostat"],
};
const MEASURING: Kind[] = ["sensor", "thermostat", "everything", "cover", "humidifier"];
const DETECTORS: readonly Kind[] = ["motion", "smoke", "leak", "noise"];

/** "Is there motion?" asks whether it is on. */
export const statesOf = ({ states, target, bound, property }: Inquiry): State[] =>
  states.length === 0 && !bound && !property && target.head?.kinds.some((kind) => DETECTORS.includes(kind))
    ? ["on"]
    : states;

const canBeIn =
  (states: readonly State[]) =>
  (entity: Entity): boolean =>
    states.some(
      (state) =>
        isIn({ entity_id: entity.id, device_class: classOf(entity), state: entity.state }, state) !==
        undefined,
    );

/** Where to look, in order: at what can answer the question, then at whatever has that name. */
function searchesFor(inquiry: Inquiry): [Target, Need["fits"]][] {
  const { target, property } = inquiry;
  // "The lock's battery" is a sensor, with "lock" somewhere in its name.
  const part = { ...target, head: undefined };
  if (property) {
    const own: [Target, Need["fits"]] = [target, (entity) => holds(entity, property)];
    const sensed: [Target, Need["fits"]] = [
      part,
      (entity) => entity.domain === "sensor" && measures(entity, property),
    ];
    return [...(target.head ? [own, sensed] : [sensed, own]), [part, (entity) => measures(entity, property)]];
  }
  const able: [Target, Need["fits"]] = [target, canBeIn(statesOf(inquiry))];
  // In "is everything locked?", the state says which devices are meant.
  const terms = target.terms.filter((term) => term !== target.head);
  if (target.head?.kinds.includes("everything")) return [able, [{ ...part, terms, all: true }, able[1]]];
  if (target.terms.length === 0) return [able];
  return [
    able,
    [target, ({ domain }) => !domain.endsWith("sensor")],
    [target, () => true],
    [part, () => target.terms.length > 1],
  ];
}

/** Of "Office Temperature" and "Printer Nozzle Temperature", the room's own. */
function plainest({ names, language }: Scene, entities: readonly Entity[], { terms }: Target): Entity[] {
  const said = new Set(terms.flatMap(({ stems }) => stems));
  const isPlain = (stem: string): boolean => {
    const meanings = language.lexicon.get(stem);
    return (
      said.has(stem) ||
      (!!meanings &&
        (meanings.senses.size > 0 || meanings.kinds.some((kind) => ["sensor", "thermostat"].includes(kind))))
    );
  };
  const plain = entities.filter(({ id }) =>
    names.devices.some((entry) => entry.id === id && entry.cores.some((core) => core.every(isPlain))),
  );
  return plain.length > 0 ? plain : [...entities];
}

/** The devices that a question is about. */
export function subjectsOf(
  scene: Scene,
  inquiry: Inquiry,
  key: string,
  spokenOf: readonly Entity[],
): Entity[] {
  const { target, form, any, property } = inquiry;
  const states = statesOf(inquiry);
  const recalled =
    target.pronoun && target.terms.length === 0 && !property ? spokenOf.filter(canBeIn(states)) : [];
  if (recalled.length > 0) return recalled;
  const usual = property ? MEASURING : (states.map((state) => USUAL[state]).find(Boolean) ?? []);
  const isSurvey =
    any ||
    form === "count" ||
    form === "which" ||
    (form === "what" && !property && states.some((state) => state !== "playing"));
  let hidden: HomieError | undefined;
  for (const [wording, fits] of searchesFor(inquiry)) {
    try {
      const { entities } = choose(scene, wording, {
        key,
        fits,
        usual,
        here: scene.here,
        ignoresHere: isSurvey,
        spread: "always",
      });
      return property && !isSurvey && !target.all ? plainest(scene, entities, target) : entities;
    } catch (error) {
      if (!(error instanceof HomieError)) throw error;
      if (error.code === "hidden") hidden ??= error;
    }
  }
  throw (
    hidden ??
    new HomieError(
      (target.head && !target.all) || property ? "unknown_target" : "not_understood",
      scene.phrasing.say("nothing_to_read"),
    )
  );
}
