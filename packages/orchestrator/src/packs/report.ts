import type { Contents } from "./contents.js";
import type { Agreement } from "./packs.js";
import { harmless } from "./words.js";

// Those whose name does not say how far they reach.
const REACH: Record<string, string> = {
  audio: "speakers: music and speech",
  display: "TVs and screens",
  climate: "thermostats, fans, humidifiers and water heaters",
  haptics: "buzzes and notifications on phones",
  cover: "blinds, but also garage doors and gates",
  switch: "plugs and switches, whatever they power",
  scene: "your scenes",
  script: "your scripts and automations, whatever they do",
  security: "locks, alarms, sirens and cameras",
  water: "valves",
  control: "buttons, helpers and devices' settings",
  presence: "who is where",
  other: "whatever has no category",
};

/** A pack as the commands print it. Its own words are made harmless. */
export interface PackReport {
  name: string;
  version: string;
  description: string;
  author?: string;
  source: string;
  categories: string[];
  hosts: string[];
  experiences: { name: string; phrases: string[]; spans: string }[];
  agents: { name: string; about: string }[];
  sequences: { tool: string; description: string }[];
}

export const reportOf = (
  { manifest, experiences, agents, sequences }: Contents,
  { source, categories, hosts }: Pick<Agreement, "source" | "categories" | "hosts">,
): PackReport => ({
  name: manifest.name,
  version: manifest.version,
  description: manifest.description,
  author: manifest.author,
  source: harmless(source),
  categories,
  hosts,
  experiences: experiences.map(({ name, phrases, spans }) => ({
    name: harmless(name),
    phrases: phrases.map((phrase) => harmless(phrase)),
    spans,
  })),
  agents: agents.map(({ name, about }) => ({ name, about: harmless(about) })),
  sequences: sequences.map(({ name, template }) => ({
    tool: `sequence_${name}`,
    description: harmless(template.description),
  })),
});

export const reachOf = ({ name, spans }: { name: string; spans: string }): string =>
  spans === "room" ? name : `${name}, across the ${spans}`;

function experienceLine({ phrases, ...experience }: PackReport["experiences"][number]): string {
  const also = phrases.length > 0 ? ` (also ${phrases.map((phrase) => `"${phrase}"`).join(", ")})` : "";
  return reachOf(experience) + also;
}

/** What it may use comes last, next to the question, where its own words cannot push it off the screen. */
export function describePack(pack: PackReport): string {
  const rows = (label: string, texts: readonly string[]): string[] =>
    texts.map((text, index) => `  ${(index === 0 ? label : "").padEnd(13)}${text}`);
  return [
    `${pack.name} ${pack.version}${pack.author ? `, by ${pack.author}` : ""}`,
    ...rows("About", [pack.description]),
    ...rows("Experiences", pack.experiences.map(experienceLine)),
    ...rows(
      "Agents",
      pack.agents.map(({ name, about }) => `${name}: ${about}`),
    ),
    ...rows(
      "Sequences",
      pack.sequences.map(({ tool, description }) => `${tool}: ${description}`),
    ),
    ...rows("From", [pack.source]),
    ...rows("Links to", pack.hosts),
    ...rows(
      "May use",
      pack.categories.map((category) => (REACH[category] ? `${category} (${REACH[category]})` : category)),
    ),
  ].join("\n");
}
