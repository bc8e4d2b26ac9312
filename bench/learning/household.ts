// Two people's tastes, and a seeded month of their evenings. Nothing here knows how Homie learns.
import { type Random, seededRandom } from "@homie/core";

export const DAYS = 30;
export const CHANGE_DAY = 15;

/** What someone wants to see and hear. Brightness is one lamp's and volume the speaker's, in percent. */
export interface Taste {
  brightness?: number;
  volume?: number;
  kelvin?: number;
  /** A lamp that they would rather have off. */
  off?: string;
}

interface Routine {
  person: string;
  say: string;
  room: string;
  hour: number;
  /** The chance of it on any day. */
  chance: number;
  /** When they take stock, and the lamp that they go by. */
  judgesAfterSeconds: number;
  lamp: string;
  /** Whether the room's other lamps are meant to be dark by then. */
  isDark?: boolean;
  taste: (day: number, isWeekend: boolean) => Taste;
}

export interface Occasion extends Omit<Routine, "taste" | "chance"> {
  day: number;
  /** What they like on such a day, and what today's mood makes of it. */
  usual: Taste;
  taste: Taste;
  /** They put up with it, whatever it is. */
  isIdle: boolean;
  uses: "words" | "hands";
  ends: "stop" | "undo" | "switching off";
  /** For how far each hand misses. */
  handSeed: number;
}

/** People act on a level that is this factor off, and on a white that is this many mireds off. */
export const TOLERANCE = { factor: 1.25, mireds: 45 };
export const HAND_SPREAD = 0.08;
const MOOD_SPREAD = 0.12;
const CHANCE = { odd: 1 / 12, idle: 0.15, hands: 0.5, undo: 0.03, switchingOff: 0.5 };

const lounge = { room: "Living Room", judgesAfterSeconds: 70 };
const movie = { ...lounge, say: "Movie Mode", lamp: "light.tv_backlight", isDark: true, chance: 0.5 };
const cozy = { ...lounge, say: "Cozy Sunday", lamp: "light.ceiling", chance: 0.5 };

const ROUTINES: readonly Routine[] = [
  {
    person: "ana",
    say: "Good Morning",
    room: "Bedroom",
    hour: 7,
    chance: 0.9,
    judgesAfterSeconds: 180,
    lamp: "light.bedside",
    taste: (_day, isWeekend) => (isWeekend ? { brightness: 13, volume: 16 } : { brightness: 29, volume: 16 }),
  },
  { ...cozy, person: "ana", hour: 18, taste: () => ({ brightness: 18, volume: 10, off: "light.pendant" }) },
  {
    ...cozy,
    person: "ben",
    hour: 19,
    taste: (_day, isWeekend) => ({ brightness: 55, volume: isWeekend ? 28 : 16 }),
  },
  {
    ...lounge,
    person: "ben",
    say: "Reading Light",
    hour: 20,
    chance: 0.8,
    lamp: "light.ceiling",
    taste: (day) => ({ brightness: day < CHANGE_DAY ? 35 : 90, kelvin: 2900 }),
  },
  { ...movie, person: "ana", hour: 21, taste: () => ({ brightness: 5 }) },
  { ...movie, person: "ben", hour: 22, taste: () => ({ brightness: 20 }) },
];

/** The household's own experience. */
export const READING_LIGHT = `
name: Reading Light
intention: Steady light to read by.
phases:
  - name: reading
    light:
      brief: 60% in neutral white.
      cues: [{ brightness: 60%, color: neutral_white }]
`;

/** A factor about 1, whose logarithm is normal with this deviation. */
export const scatter = (random: Random, spread: number): number =>
  Math.exp(spread * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));

function inTheMood({ brightness, volume, kelvin, off }: Taste, random: Random): Taste {
  const odd = random() < CHANCE.odd ? (random() < 0.5 ? 0.5 : 2) : 1;
  const level = (usual: number | undefined): number | undefined =>
    usual && Math.min(100, usual * odd * scatter(random, MOOD_SPREAD));
  return {
    brightness: level(brightness),
    volume: level(volume),
    kelvin: kelvin && kelvin * scatter(random, MOOD_SPREAD / 2),
    off,
  };
}

/** The corrections that the day's mood would cost even if the run began exactly as they usually like it. */
export function forcedByMood({ usual, taste, isIdle }: Occasion): number {
  const isOff = (level: "brightness" | "volume"): boolean =>
    Math.abs(Math.log((taste[level] ?? 1) / (usual[level] ?? 1))) > Math.log(TOLERANCE.factor);
  const mireds = Math.abs(1e6 / (taste.kelvin ?? 1) - 1e6 / (usual.kelvin ?? 1));
  return isIdle
    ? 0
    : [isOff("brightness"), isOff("volume"), mireds > TOLERANCE.mireds].filter(Boolean).length;
}

/** Day 0 is a Monday. Everything is drawn beforehand, so the month is the same with learning on and off. */
export function monthOf(seed: number): Occasion[] {
  const random = seededRandom(seed);
  return Array.from({ length: DAYS }, (_, day) => day).flatMap((day) =>
    ROUTINES.flatMap(({ chance, taste, ...routine }): Occasion | [] => {
      if (random() >= chance) return [];
      const [ending, usual] = [random(), taste(day, day % 7 >= 5)];
      return {
        ...routine,
        day,
        usual,
        taste: inTheMood(usual, random),
        isIdle: random() < CHANCE.idle,
        uses: random() < CHANCE.hands ? "hands" : "words",
        ends:
          ending < CHANCE.undo
            ? "undo"
            : ending < CHANCE.undo + CHANCE.switchingOff
              ? "switching off"
              : "stop",
        handSeed: Math.floor(random() * 2 ** 31),
      };
    }),
  );
}
