import {
  type BoardCard,
  type Caller,
  colorToHex,
  HomieError,
  hours,
  listOf,
  parseColor,
  quote,
} from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { ToolContext } from "../tools/context.js";
import { assertImageAllowed } from "./cards/image.js";
import { viewerFor } from "./cards/reader.js";
import type { CardRequest, Content } from "./content.js";
import { readContentWords, readStyle } from "./content-words.js";

const MOST_CARDS = 2;
const LONGEST_TIMER_MS = hours(24);

/** What a caller asks to be shown: words, and the data that some cards need. */
export interface Wish {
  content: string;
  title?: string;
  text?: string;
  palette?: string[];
  tasks?: BoardCard["tasks"];
  image?: string;
  sensor?: string;
  location?: string;
  style?: string;
}

function needs(what: string, argument: string): HomieError {
  return new HomieError("invalid_input", `To show ${what}, call show_on_screen with ${argument}.`);
}

function styleOf(text: string): "minimal" | "full" {
  const style = readStyle(text);
  if (style) return style;
  throw new HomieError("invalid_input", `style cannot be ${quote(text)}. Choose from: minimal, full.`);
}

function weatherAt(
  { home, policy, targets }: ToolContext,
  location: string,
  caller: Caller,
): string | undefined {
  const viewer = viewerFor(caller);
  const fits = (entity: Entity): boolean => entity.domain === "weather";
  const isHome = [
    "home",
    "here",
    "local",
    "current",
    "current location",
    "outside",
    home.config.location_name?.toLowerCase(),
  ].includes(location.trim().toLowerCase());
  if (isHome) return undefined;
  try {
    return targets.resolve(location, { caller: viewer, noun: "weather", fits })[0]?.id;
  } catch (error) {
    if (!(error instanceof HomieError) || error.code !== "unknown_target") throw error;
    const places = policy
      .visible(viewer)
      .filter(fits)
      .map(({ name }) => name);
    throw new HomieError(
      "unknown_location",
      `This home has no weather for ${quote(location)}. It has: ${listOf(places) || "none"}. Add that place to a weather integration in Home Assistant, or leave location out.`,
    );
  }
}

function sensorNamed({ targets }: ToolContext, name: string, caller: Caller): string | undefined {
  const fits = ({ domain }: Entity): boolean =>
    ["sensor", "counter", "input_number", "input_text"].includes(domain);
  return targets.resolve(name, { caller: viewerFor(caller), noun: "sensor", fits })[0]?.id;
}

/** Checks a wish in full, so that a cue for later cannot turn out to be nonsense. */
export function compose(context: ToolContext, wish: Wish, caller: Caller): Content {
  const { title, text, tasks, location, sensor } = wish;
  const words = readContentWords(wish.content);
  const source = words.image ?? wish.image;

  // Data implies its card.
  const kinds = new Set(words.kinds);
  if (tasks) kinds.add("board");
  if (source) kinds.add("image");
  const worded = kinds.has("text") || kinds.has("story") || kinds.has("timer");
  const titled = kinds.has("board") || kinds.has("image");
  if (!worded && (text || (title && !titled))) kinds.add(words.scene && text ? "story" : "text");
  // Cards of data have the time in their corner already.
  if (kinds.size > MOST_CARDS) kinds.delete("clock");
  if (kinds.size > MOST_CARDS)
    throw new HomieError(
      "invalid_input",
      `A screen holds ${MOST_CARDS} cards, and this makes ${kinds.size}: ${listOf([...kinds])}. Leave one out.`,
    );

  const cards = [...kinds].map((kind): CardRequest => {
    switch (kind) {
      case "weather": {
        const style = wish.style ? styleOf(wish.style) : (words.style ?? "full");
        return { kind, style, entityId: location && weatherAt(context, location, caller) };
      }
      case "score":
        return { kind, entityId: sensor && sensorNamed(context, sensor, caller) };
      case "board":
        if (!tasks) throw needs("a board", "tasks");
        return { kind, title: title ?? "Team board", tasks };
      case "image":
        if (!source) throw needs("an image", "image");
        assertImageAllowed(context, source, caller);
        return { kind, source, caption: title };
      case "timer":
        if (!words.lengthMs || words.lengthMs > LONGEST_TIMER_MS)
          throw new HomieError("invalid_input", 'A timer needs a length of up to 24 h, as in "timer 5 min".');
        return { kind, lengthMs: words.lengthMs, title, text };
      case "text":
      case "story":
        if (!title && !text) throw needs("words", "text");
        return { kind, title: titled && text ? undefined : title, text };
      default:
        return { kind };
    }
  });
  return {
    scene: words.scene,
    palette: (wish.palette ?? []).map((color) => colorToHex(parseColor(color))),
    cards,
  };
}
