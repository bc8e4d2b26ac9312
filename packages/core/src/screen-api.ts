/** What Homie and a screen's page say to each other. The page imports only these types. */

export const SCENES = [
  "sunrise",
  "rain",
  "storm",
  "fireplace",
  "stars",
  "forest",
  "dungeon",
  "curtains",
  "confetti",
  "renaissance",
  "victorian",
  "1950s",
  "1980s",
] as const;
export type SceneName = (typeof SCENES)[number];

export interface ForecastEntry {
  atMs: number;
  /** One of Home Assistant's conditions, such as `partlycloudy`. */
  condition?: string;
  /** A day's high. */
  temperature?: number;
  low?: number;
  rainChance?: number;
  night?: boolean;
}

export interface WeatherCard {
  kind: "weather";
  style: "minimal" | "full";
  place: string;
  condition?: string;
  night: boolean;
  temperature?: number;
  /** `°C` or `°F` */
  unit: string;
  high?: number;
  low?: number;
  humidity?: number;
  /** With its unit. */
  wind?: string;
  hours: ForecastEntry[];
  days: ForecastEntry[];
}

export interface CalendarEntry {
  title: string;
  startMs: number;
  endMs: number;
  allDay: boolean;
  place?: string;
}

export interface CalendarCard {
  kind: "calendar";
  /** Absent when no calendar could be read, which is not the same as a free day. */
  events?: CalendarEntry[];
}

export interface ScoreCard {
  kind: "score";
  /** Two teams, or one for a sensor that holds a single value. */
  sides: { name: string; score: string; color?: string }[];
  status?: string;
}

export const TASK_STATUSES = ["todo", "doing", "blocked", "done"] as const;

export interface BoardCard {
  kind: "board";
  title: string;
  tasks: { title: string; owner?: string; status: (typeof TASK_STATUSES)[number] }[];
}

export interface TextCard {
  kind: "text" | "story";
  title?: string;
  text?: string;
}

export interface TimerCard {
  kind: "timer";
  lengthMs: number;
  /** Set once it is on a screen. */
  endsAtMs?: number;
  title?: string;
  text?: string;
}

export interface ImageCard {
  kind: "image";
  /** Relative to the page, so always from Homie. */
  src?: string;
  caption?: string;
}

export type Card = { /** What is missing or stale. */ notice?: string } & (
  | WeatherCard
  | CalendarCard
  | ScoreCard
  | BoardCard
  | TextCard
  | ImageCard
  | TimerCard
  | { kind: "clock"; resting?: boolean }
);

/** All that a screen shows. With no scene and no card, it is black. */
export interface ScreenView {
  /** New for each cue. Fresh data comes under the same id, and is drawn with no cross-fade. */
  id: string;
  timeZone: string;
  locale: string;
  hour12?: boolean;
  scene?: SceneName;
  /** Hex colours, the main one first. */
  palette: string[];
  cards: Card[];
}

export type SoundCommand =
  | { action: "play"; src: string }
  | { action: "pause" | "resume" | "stop" }
  | { action: "volume"; level: number }
  | { action: "repeat"; on: boolean };

/** One event of `GET /screen/LINK/events`. The page answers `view` and `ping` with a report. */
export type ScreenMessage =
  | {
      type: "hello";
      page: string;
      nowMs: number /** The screen's name, if it may be a speaker. */;
      speaker?: string;
    }
  | { type: "view"; view: ScreenView }
  | { type: "ping"; nowMs: number }
  | { type: "sound"; command: SoundCommand }
  | { type: "revoked" };

export const SOUND_STATES = ["idle", "buffering", "playing", "paused"] as const;

/** The body of `POST /screen/LINK/report`. */
export interface PageReport {
  page: string;
  /** Rises with each report, since they can overtake each other. */
  count: number;
  /** The id of the view that is drawn. Absent while the page is hidden. */
  shown?: string;
  /** Present once the page has been touched, and so may make sound. */
  sound?: { state: (typeof SOUND_STATES)[number]; volume: number };
}
