import { fileURLToPath } from "node:url";
import { readYamlFile } from "@homie/core";
import { z } from "zod";

const patternsFile = z.record(z.string(), z.array(z.int().min(0).max(2000)).min(2).max(20));

let loaded: z.output<typeof patternsFile> | undefined;

export function patterns(): Readonly<Record<string, readonly number[]>> {
  loaded ??= readYamlFile(
    fileURLToPath(new URL("../../data/vibrations.yaml", import.meta.url)),
    patternsFile,
  );
  return loaded;
}
