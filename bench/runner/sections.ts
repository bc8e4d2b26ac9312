import { readdirSync } from "node:fs";

export interface Section {
  /** Its file is `NAME.bench.ts`, whose default export takes the home's size and gives the figures. */
  name: string;
  /** The sizes of home to run it at. Absent where the size cannot matter, or the section has homes of its own. */
  sizes?: readonly number[];
  /** It measures no wall time, so it runs beside others. */
  sharesMachine?: boolean;
}

/** The demo house, and ten times that. */
export const SIZES = [282, 2820] as const;
/** Some targets are stated for this size. */
export const HUGE = 5000;

// Of those that share the machine, the longest come first.
const SETTINGS: Record<string, Omit<Section, "name">> = {
  bridge: { sizes: SIZES },
  access: { sizes: [...SIZES, HUGE] },
  "search-speed": { sizes: [...SIZES, HUGE] },
  timeline: { sizes: SIZES },
  team: { sizes: [...SIZES, HUGE] },
  "requests-speed": { sizes: [282, 453, 2820] },
  start: { sizes: SIZES },
  screens: { sizes: SIZES },
  dashboard: { sizes: [...SIZES, HUGE] },
  limits: { sizes: [SIZES[1]] },
  "timeline-kills": { sharesMachine: true },
  soak: { sharesMachine: true },
  learning: { sharesMachine: true },
  experiences: { sharesMachine: true },
  idle: { sharesMachine: true },
  "timeline-accuracy": { sharesMachine: true },
  search: { sharesMachine: true },
  requests: { sharesMachine: true },
  recovery: { sizes: SIZES, sharesMachine: true },
};

const found = readdirSync(new URL("..", import.meta.url)).flatMap(
  (file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [],
);

/** A file that is not listed above runs once, with the machine to itself. */
export const SECTIONS: Section[] = [...new Set([...Object.keys(SETTINGS), ...found])].map((name) => ({
  name,
  ...SETTINGS[name],
}));
