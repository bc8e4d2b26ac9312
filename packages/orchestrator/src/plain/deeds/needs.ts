import type { Entity } from "@homie/mcp";
import type { Order, Wish } from "../grammar/meaning.js";
import type { Property } from "../language/senses.js";
import type { Need } from "../targets/finder.js";
import type { Kind } from "../targets/kinds.js";

const BY_PROPERTY: Partial<Record<Property, Kind[]>> = {
  brightness: ["light"],
  color: ["light"],
  warmth: ["thermostat"],
  temperature: ["thermostat"],
  volume: ["player"],
  speed: ["fan"],
  position: ["cover"],
  tilt: ["cover"],
  humidity: ["humidifier"],
};

const BY_VERB: Partial<Record<Wish["verb"], Kind[]>> = {
  play: ["player"],
  pause: ["player"],
  next: ["player"],
  previous: ["player"],
  shuffle: ["player"],
  mute: ["player"],
  unmute: ["player"],
  music: ["speaker"],
  announce: ["speaker"],
  lock: ["lock"],
  unlock: ["lock"],
  arm: ["alarm"],
  disarm: ["alarm"],
  oscillate: ["fan"],
  clean: ["vacuum"],
  mow: ["mower"],
  dock: ["vacuum", "mower"],
};

const WHEN_IDLE: Partial<Record<Wish["verb"], string>> = {
  pause: "nothing_playing",
  stop: "nothing_playing",
  off: "nothing_playing",
  next: "nothing_playing",
  previous: "nothing_playing",
  play: "nothing_paused",
};
const ENDING_VERBS = ["off", "close", "lock"];
const ABOUT_WHAT_RUNS = [
  "off",
  "down",
  "up",
  "set",
  "stop",
  "pause",
  "next",
  "previous",
  "mute",
  "unmute",
  "shuffle",
  "dock",
];
const RESTING = ["off", "idle", "paused", "standby", "closed", "docked", "unavailable", "unknown"];

/** The sort of device that a wish is about, when only a place, or nothing, is named. */
function usualKinds({ wish, target }: Order, fahrenheit: boolean): Kind[] {
  const { verb, property, amount, color } = wish;
  const isPlaced = target.terms.length > 0 || target.here || target.everywhere || wish.room !== undefined;
  const implied = property ? BY_PROPERTY[property] : BY_VERB[verb];
  // "Pause" can only mean a player, but "clean it up" and "unlock" could be about anything.
  if (implied)
    return isPlaced || target.all || property || implied.includes("player") || implied.includes("speaker")
      ? implied
      : [];
  if (color || amount?.unit === "kelvin") return isPlaced || !wish.terse ? ["light"] : [];
  if (amount?.unit === "degree") return ["thermostat"];
  if (!isPlaced)
    return target.pronoun && (verb === "up" || verb === "down")
      ? ["player"]
      : target.all && verb === "off"
        ? ["everything"]
        : [];
  if (verb === "open" || verb === "close") return ["garage_door", "gate", "cover"];
  const [coldest, warmest] = fahrenheit ? [55, 85] : [12, 28];
  const mayBeDegrees =
    verb === "set" && amount && !amount.unit && amount.value >= coldest && amount.value <= warmest;
  if (mayBeDegrees) return ["light", "thermostat"];
  return ["on", "off", "toggle", "set", "up", "down"].includes(verb) ? ["light"] : [];
}

function likelihood({ verb }: Wish): Need["isLikely"] {
  if (verb === "play") return ({ state }: Entity) => state === "paused";
  if (verb === "close") return ({ state }: Entity) => state !== "closed";
  if (!ABOUT_WHAT_RUNS.includes(verb)) return undefined;
  return ({ domain, state }: Entity) =>
    !RESTING.includes(state) && (domain !== "media_player" || state !== "on" || verb === "off");
}

/** What an order needs of its devices, beside being able to carry it out. */
export function needOf(
  order: Order,
  fahrenheit: boolean,
): Pick<Need, "usual" | "isLikely" | "spread" | "ignoresHere" | "whenIdle" | "favorite"> {
  const { verb, kinds = [] } = order.wish;
  const usual = usualKinds(order, fahrenheit);
  const isHeating = usual.includes("thermostat") || kinds.includes("heating") || kinds.includes("cooling");
  const isPlayback = kinds.includes("music") || (kinds.length === 0 && usual.includes("player"));
  const startsMusic = verb === "music" || (verb === "play" && kinds.includes("music"));
  return {
    usual,
    favorite: isHeating ? "thermostat" : startsMusic ? "speaker" : undefined,
    whenIdle: isPlayback && !startsMusic ? WHEN_IDLE[verb] : undefined,
    isLikely: likelihood(order.wish),
    // Lights that come on all over a house wake people. Lights that go off do not.
    spread: ENDING_VERBS.includes(verb) ? "plural" : "never",
    ignoresHere: verb === "lock" && order.target.head?.plural,
  };
}
