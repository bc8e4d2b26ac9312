import { type Entity, readLevels } from "@homie/mcp";
import type { Wish } from "../grammar/meaning.js";
import { type Deed, type Doer, deed, isBare, percentAfter, setting } from "./deed.js";

const STEP = 10;
const USUAL_MOOD = "relaxed";

function volume(player: Entity, wish: Wish): Deed | undefined {
  const { verb, amount, fadeSeconds } = wish;
  if (!amount && (verb === "off" || verb === "mute")) return deed("muted", "mute");
  if (!amount && (verb === "on" || verb === "unmute")) return deed("unmuted", "unmute");
  const now = readLevels(player).volume;
  const value = percentAfter(wish, now ?? 0, STEP);
  if (value === undefined) return undefined;
  if (now === undefined && verb !== "set") return deed(verb, `volume_${verb}`);
  const attempts = [{ action: "set_volume", input: { volume: value, duration: fadeSeconds } }];
  return { attempts, result: "volume", values: { value }, shows: "volume" };
}

// A stop that can be resumed is kinder, and most streams cannot be started again once stopped.
const pauses = (player: Entity): Deed =>
  deed(["playing", "paused", "buffering"].includes(player.state) ? "paused" : "silent", "pause", "stop");

const isOff = ({ state }: Entity): boolean => state === "off" || state === "standby";

const hasNothingToResume = ({ state, attributes }: Entity): boolean =>
  !["playing", "paused"].includes(state) && !attributes.media_title;

/** Many speakers have no "off", and the nearest thing to it is silence. */
function stops(player: Entity): Deed {
  const { attempts, result } = pauses(player);
  return {
    result: "off",
    attempts: [{ action: "turn_off" }, ...attempts.map((attempt) => ({ ...attempt, result }))],
  };
}

function playback(player: Entity, { verb, kinds = [] }: Wish): Deed | undefined {
  switch (verb) {
    case "on":
      if (kinds.includes("everything")) return undefined;
      return kinds.includes("music") && !isOff(player) ? deed("playing", "play") : deed("on", "turn_on");
    case "off":
      return stops(player);
    case "toggle":
      return isOff(player) ? deed("on", "turn_on") : stops(player);
    case "play":
    case "start":
      return kinds.includes("music") && hasNothingToResume(player)
        ? setting("music", "play_playlist", "playlist", USUAL_MOOD)
        : deed("playing", "play");
    case "pause":
    case "stop":
      return pauses(player);
    case "next":
    case "previous":
      return deed(verb, `${verb}_track`);
    case "mute":
    case "unmute":
      return deed(`${verb}d`, verb);
    case "shuffle":
      return { result: "shuffled", attempts: [{ action: "set_shuffle", input: { shuffle: true } }] };
    default:
      return undefined;
  }
}

export const player: Doer = (entity, wish) => {
  const { verb, property, text = "" } = wish;
  if (verb === "music") return setting("music", "play_playlist", "playlist", text);
  if (verb === "announce") return setting("announced", "announce", "message", text);
  if (isBare(wish) && verb !== "up" && verb !== "down")
    return wish.fadeSeconds ? undefined : playback(entity, wish);
  return (property ?? "volume") === "volume" ? volume(entity, wish) : undefined;
};
