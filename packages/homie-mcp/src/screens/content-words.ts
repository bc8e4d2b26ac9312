import {
  didYouMean,
  foldName,
  HomieError,
  parseDurationMs,
  quote,
  SCENES,
  type SceneName,
  type WeatherCard,
} from "@homie/core";
import type { CardRequest } from "./content.js";

type CardKind = CardRequest["kind"];

const CARD_WORDS: Record<CardKind, readonly string[]> = {
  weather: ["weather", "forecast", "temperature"],
  calendar: ["calendar", "calendars", "agenda", "schedule", "events", "appointments", "diary"],
  clock: ["clock", "time", "date"],
  timer: ["timer", "countdown"],
  score: ["score", "scores", "scoreboard", "score board", "game", "match"],
  board: ["board", "tasks", "task", "taskboard", "dashboard", "kanban"],
  text: ["text", "message", "note"],
  story: ["story", "narration"],
  image: ["image", "picture", "photo"],
};

const SCENE_WORDS: Record<SceneName, readonly string[]> = {
  sunrise: ["dawn", "sunset", "daybreak"],
  rain: ["raindrops", "rainy", "rain on glass", "rain on the window", "rainy window"],
  storm: ["thunderstorm", "thunder", "lightning", "stormy"],
  fireplace: ["fire", "hearth", "campfire", "log fire"],
  stars: ["starfield", "starry", "starry night", "night sky", "starry sky", "star field"],
  forest: ["woods", "woodland", "trees"],
  dungeon: ["crypt", "torches"],
  curtains: ["curtain", "cinema", "theatre", "theater"],
  confetti: ["celebration", "party"],
  renaissance: [],
  victorian: [],
  "1950s": ["50s", "fifties", "1950"],
  "1980s": ["80s", "eighties", "1980", "synthwave"],
};

const STYLE_WORDS: Record<WeatherCard["style"], readonly string[]> = {
  full: ["detailed", "details", "extended", "complete", "hourly", "weekly"],
  minimal: ["simple", "compact", "brief", "small", "minimalist"],
};

const OFF_WORDS = ["off", "blank", "black", "none", "nothing", "clear", "stop", "turn off", "switch off"];

const FILLERS = new Set(
  `a an the my our of for and with on over beside behind plus next to show display screen view card scene page
   today todays day days daily current live now team teams family sports era cozy cosy calm animated`.split(
    /\s+/,
  ),
);

function lookup<Name extends string>(
  table: Record<Name, readonly string[]>,
): (phrase: string) => Name | undefined {
  const names = Object.keys(table) as Name[];
  const index = new Map(names.flatMap((name) => [name, ...table[name]].map((word) => [word, name] as const)));
  return (phrase) => index.get(phrase);
}

const [cardNamed, sceneNamed, styleNamed] = [lookup(CARD_WORDS), lookup(SCENE_WORDS), lookup(STYLE_WORDS)];
const LONGEST_PHRASE_WORDS = 4;
const TIMER = /(?<![a-z])(timer|countdown)(?![a-z])/i;
const LENGTH =
  /(?<![\d.,:])(?:\d{1,2}:\d\d(?::\d\d)?|(?:\d{1,5}(?:[.,]\d{1,3})?[ -]?(?:s|secs?|seconds?|m|mins?|minutes?|h|hours?)\b ?)+)/i;

export const readStyle = (text: string): WeatherCard["style"] | undefined => styleNamed(foldName(text));

export interface ContentWords {
  kinds: CardKind[];
  scene?: SceneName;
  style?: WeatherCard["style"];
  /** A URL or an entity id. */
  image?: string;
  /** A timer's. */
  lengthMs?: number;
}

function unknownContent(text: string, word: string): HomieError {
  const hint = didYouMean(word, [...Object.keys(CARD_WORDS), ...SCENES]);
  return new HomieError(
    "unknown_content",
    `A screen cannot show ${quote(text)}.${hint} Choose weather, calendar, clock, score, off, a timer such as "timer 5 min", an image (a URL, or a camera, image or media player's entity id) or a scene: ${SCENES.join(", ")}. For your own words or a task board, use show_on_screen.`,
  );
}

/** Reads what a person or a model calls some content. Every word must be known: nothing is guessed. */
export function readContentWords(text: string): ContentWords {
  if (/^(https?:\/\/|(camera|image|media_player)\.\w+$)/i.test(text.trim()))
    return { kinds: ["image"], image: text.trim() };
  const length = TIMER.test(text) ? LENGTH.exec(text)?.[0] : undefined;
  const words = foldName(length ? text.replace(length, " ") : text).split(" ");
  const telling = words.filter((word) => !FILLERS.has(word)).join(" ");
  if (OFF_WORDS.includes(telling)) return { kinds: [] };

  const found: ContentWords = { kinds: [] };
  if (length) found.lengthMs = parseDurationMs(length.replace("-", " "));
  const take = (phrase: string): boolean => {
    const [kind, scene, style] = [cardNamed(phrase), sceneNamed(phrase), styleNamed(phrase)];
    if (scene && found.scene && scene !== found.scene)
      throw new HomieError(
        "invalid_input",
        `A screen shows one scene at a time. Choose ${found.scene} or ${scene}.`,
      );
    if (kind && !found.kinds.includes(kind)) found.kinds.push(kind);
    found.scene ??= scene;
    found.style ??= style;
    return Boolean(kind ?? scene ?? style) || FILLERS.has(phrase);
  };
  while (words.length > 0) {
    let length = Math.min(LONGEST_PHRASE_WORDS, words.length);
    while (length > 0 && !take(words.slice(0, length).join(" "))) length -= 1;
    if (length === 0) throw unknownContent(text, words[0] ?? "");
    words.splice(0, length);
  }
  if (found.kinds.length === 0 && !found.scene) throw unknownContent(text, text);
  return found;
}
