import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readYamlFile } from "@homie/core";
import { z } from "zod";
import { type Entity, textAttribute } from "../../home/entity.js";
import type { Pace } from "../pace.js";
import { Phrases, termsOf } from "./terms.js";

const FOLDER = fileURLToPath(new URL("../../../data/kinds/", import.meta.url));
const ROOMS_FILE = fileURLToPath(new URL("../../../data/kinds-of-room.yaml", import.meta.url));

const list = z
  .string()
  .transform((text) => text.split(",").map((item) => item.trim()))
  .default([]);

const kindSchema = z.strictObject({
  domains: list,
  classes: list,
  names: list,
  fallback_for: list,
  like: z.string().optional(),
  whole_home: z.boolean().default(false),
  generic: z.boolean().default(false),
  everyday: z.boolean().default(false),
  about: z.string(),
  words: list,
  symptoms: list,
  hints: list,
  examples: z.array(z.string()).default([]),
});

/** A kind of device as people think of it. data/kinds/README.md explains the keys. */
export interface SearchKind extends Omit<z.output<typeof kindSchema>, "like"> {
  name: string;
  like?: SearchKind;
}

/** How surely a phrase in a request points to a kind, from 0 to 1. */
export interface Pointer {
  kind: SearchKind;
  strength: number;
}

const STRENGTHS = { names: 0.9, words: 0.9, symptoms: 0.75, hints: 0.3 } as const;

/** What an entity is, the most telling kind first. Entities of the same kinds share one. */
export interface Classification {
  kinds: readonly SearchKind[];
  /** Its domain's usual kind, where it is something more particular: a wine cooler is hardly a thermostat. */
  usual?: SearchKind;
}

export const lineage = (kind: SearchKind | undefined): SearchKind[] =>
  kind ? [kind, ...lineage(kind.like)] : [];

export const isGeneric = ({ kinds }: Classification): boolean => kinds[0]?.generic ?? true;

export const servesWholeHome = (classification: Classification | undefined): boolean =>
  classification?.kinds[0]?.whole_home === true;

/** What tells the kinds of one domain apart. */
interface Marks {
  names: Phrases<SearchKind>;
  classes: Map<string, SearchKind>;
  usual?: SearchKind;
}

export class Vocabulary {
  readonly phrases = new Phrases<Pointer>();
  /** Kinds of room, by what rooms are called, and by whatever in a request leans towards one. */
  readonly roomNames = new Phrases<string>();
  readonly roomHints = new Phrases<string>();
  readonly #byDomain = new Map<string, Marks>();
  readonly #classifications = new Map<string, Classification>();

  add(kind: SearchKind): void {
    const seen = new Set<string>();
    for (const key of ["names", "words", "symptoms", "hints"] as const) {
      for (const phrase of kind[key]) {
        const stems = termsOf(phrase).join(" ");
        if (!seen.has(stems)) this.phrases.add(phrase, { kind, strength: STRENGTHS[key] });
        seen.add(stems);
      }
    }
    const isPlain = kind.names.length + kind.classes.length === 0;
    for (const domain of kind.domains) {
      const marks: Marks = this.#byDomain.get(domain) ?? { names: new Phrases(), classes: new Map() };
      this.#byDomain.set(domain, marks);
      for (const name of kind.names) marks.names.add(name, kind);
      for (const deviceClass of kind.classes) marks.classes.set(deviceClass, kind);
      if (isPlain || kind.fallback_for.includes(domain)) marks.usual = kind;
    }
  }

  classify(entity: Entity): Classification {
    const marks = this.#byDomain.get(entity.domain);
    // The last word of a name says what it is: a "Pool Light" is a light.
    const named = [entity.name, ...entity.aliases].flatMap(
      (name) => marks?.names.findIn(termsOf(name)).reverse() ?? [],
    );
    const classed = marks?.classes.get(textAttribute(entity, "device_class") ?? "");
    const particular = [...new Set([classed ?? [], ...named.map(({ values }) => values)].flat())];
    const kinds = particular.length > 0 ? particular : [marks?.usual ?? []].flat();
    const key = `${entity.domain}:${kinds.map(({ name }) => name).join(",")}`;
    const classification = this.#classifications.get(key) ?? { kinds, usual: marks?.usual };
    this.#classifications.set(key, classification);
    return classification;
  }
}

export async function readVocabulary(pace: Pace): Promise<Vocabulary> {
  const described: [string, z.output<typeof kindSchema>][] = [];
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".yaml"))) {
    described.push(...Object.entries(readYamlFile(join(FOLDER, file), z.record(z.string(), kindSchema))));
    await pace();
  }
  const kinds = new Map<string, SearchKind>(
    described.map(([name, kind]) => [name, { ...kind, name, like: undefined }]),
  );
  if (kinds.size < described.length) throw new Error(`Two kinds in ${FOLDER} have the same name.`);
  const vocabulary = new Vocabulary();
  for (const [name, { like }] of described) {
    const kind = kinds.get(name) as SearchKind;
    kind.like = kinds.get(like ?? "");
    if (like && !kind.like) throw new Error(`The kind ${name} is like ${like}, which does not exist.`);
    vocabulary.add(kind);
    await pace();
  }
  const rooms = readYamlFile(ROOMS_FILE, z.record(z.string(), z.strictObject({ names: list, hints: list })));
  for (const [kind, { names, hints }] of Object.entries(rooms)) {
    for (const name of names) vocabulary.roomNames.add(name, kind);
    for (const hint of [...names, ...hints]) vocabulary.roomHints.add(hint, kind);
  }
  return vocabulary;
}
