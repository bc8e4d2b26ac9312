import { fileURLToPath } from "node:url";
import { colorField, foldName, percentField, readYamlFile } from "@homie/core";
import { stemmer } from "stemmer";
import { z } from "zod";
import { LIGHT_EFFECTS } from "../format/cues.js";

const look = z.strictObject({
  color: colorField.optional(),
  brightness: percentField.optional(),
  effect: z.enum([...LIGHT_EFFECTS, "none"]).optional(),
});

const motif = z.strictObject({
  words: z.array(z.string()).min(1),
  main: look.optional(),
  /** For one lamp. */
  accent: look.optional(),
  /** An ambient bed, mixed with those of the other motifs. */
  bed: z.string().optional(),
  /** A mood, which takes the place of the beds. */
  music: z.string().optional(),
  scene: z.string().optional(),
  /** These happen once, as the line is told. */
  burst: z.strictObject({ light: z.enum(LIGHT_EFFECTS).optional(), sound: z.string().optional() }).optional(),
  ends: z.array(z.string()).default([]),
  /** The motif that follows when this one is said to end. */
  leaves: z.string().optional(),
});

/** Later kinds paint over earlier ones. Each is a file. */
export const MOTIF_KINDS = ["places", "weather", "lights", "creatures", "events"] as const;

export type Look = z.output<typeof look>;

export interface Motif extends z.output<typeof motif> {
  name: string;
  kind: (typeof MOTIF_KINDS)[number];
  /** Its words and phrases, stemmed. */
  stems: readonly (readonly string[])[];
}

export const stemsOf = (text: string): string[] => foldName(text).split(" ").filter(Boolean).map(stemmer);

let loaded: readonly Motif[] | undefined;

export function motifs(): readonly Motif[] {
  loaded ??= MOTIF_KINDS.flatMap((kind) => {
    const path = fileURLToPath(new URL(`../../data/motifs/${kind}.yaml`, import.meta.url));
    return Object.entries(readYamlFile(path, z.record(z.string(), motif))).map(([name, its]) => ({
      ...its,
      name,
      kind,
      stems: its.words.map(stemsOf),
    }));
  });
  return loaded;
}
