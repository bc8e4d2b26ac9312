import { assertModestJson, HomieError } from "@homie/core";
import { z } from "zod";
import { download } from "./sources/download.js";
import { registryOf } from "./sources/npm.js";
import type { Surroundings } from "./sources/program.js";
import { harmless } from "./words.js";

const KEYWORD = "homie-pack";
const MOST_RESULTS = 50;

// Registries differ in what they leave out, and one odd field must not hide the rest.
const text = z
  .string()
  .transform((written) => harmless(written, 214))
  .optional()
  .catch(undefined);

const hit = z.object({
  package: z.object({
    name: z.string().regex(/^(@[a-z0-9][\w.-]{0,99}\/)?[a-z0-9][\w.-]{0,213}$/i),
    version: text,
    description: text,
    keywords: z.array(z.unknown()).refine((keywords) => keywords.includes(KEYWORD)),
    publisher: z.object({ username: text }).optional().catch(undefined),
  }),
  downloads: z
    .object({ weekly: z.int().min(0) })
    .optional()
    .catch(undefined),
});

export interface FoundPack {
  name: string;
  version: string | null;
  description: string | null;
  /** The account that published it, which the registry vouches for. A package's `author` is only its own claim. */
  publisher: string | null;
  weekly_downloads: number | null;
}

function hitsIn(body: string, host: string): unknown[] {
  try {
    assertModestJson(body, "The answer");
    return z.object({ objects: z.array(z.unknown()) }).parse(JSON.parse(body)).objects;
  } catch {
    throw new HomieError(
      "fetch_failed",
      `The registry at ${host} gave no search results that Homie can read.`,
    );
  }
}

/** Asks the registry itself, as `npm search` drops the download counts. */
export async function searchPacks(words: readonly string[], around: Surroundings): Promise<FoundPack[]> {
  const url = new URL("-/v1/search", await registryOf(around));
  url.searchParams.set("text", [`keywords:${KEYWORD}`, ...words].join(" "));
  url.searchParams.set("size", String(MOST_RESULTS));
  return hitsIn((await download(url)).toString(), url.host)
    .flatMap((each) => hit.safeParse(each).data ?? [])
    .slice(0, MOST_RESULTS)
    .map(({ package: found, downloads }) => ({
      name: found.name,
      version: found.version ?? null,
      description: found.description ?? null,
      publisher: found.publisher?.username ?? null,
      weekly_downloads: downloads?.weekly ?? null,
    }));
}
