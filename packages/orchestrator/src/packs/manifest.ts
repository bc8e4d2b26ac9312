import { HomieError, parseYaml } from "@homie/core";
import { CATEGORIES } from "@homie/mcp";
import { z } from "zod";
import { MANIFEST_FILE } from "./pack-files.js";
import { harmless } from "./words.js";

const FORMAT = 1;

/** It names a file too, on any system. */
const packName = z
  .string()
  .trim()
  .toLowerCase()
  .max(40)
  .regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, "must be words joined by dashes, such as workout-coach.");

const line = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .transform((text) => harmless(text));

const manifestSchema = z.strictObject({
  format: z.int(),
  name: packName,
  version: z
    .string()
    .trim()
    .max(40)
    .regex(/^\d+\.\d+\.\d+([-+][\w.+-]+)?$/, "must have three numbers, such as 1.0.0."),
  description: line,
  author: line.optional(),
  categories: z
    .array(z.enum(CATEGORIES))
    .min(1)
    .max(CATEGORIES.length)
    .transform((named) => CATEGORIES.filter((category) => named.includes(category))),
});

export type Manifest = z.output<typeof manifestSchema>;

/** The format is read first, since a later one may have keys that this one does not know. */
export function parseManifest(text: string): Manifest {
  const { format } = parseYaml(text, z.looseObject({ format: z.int().min(1) }), MANIFEST_FILE);
  if (format > FORMAT)
    throw new HomieError(
      "newer_format",
      `${MANIFEST_FILE} has format ${format}, and this Homie reads format ${FORMAT}. Upgrade Homie.`,
    );
  return parseYaml(text, manifestSchema, MANIFEST_FILE);
}
