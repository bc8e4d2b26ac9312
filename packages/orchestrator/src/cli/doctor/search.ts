import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isRecord, seconds } from "@homie/core";
import { type FoundOwner, MODEL, MODEL_FILES } from "@homie/mcp";
import type { HomieSettings } from "../../settings.js";
import { whyUnwritable } from "./files.js";
import { type Finding, ok, warning } from "./finding.js";

const ANSWER_LIMIT_MS = seconds(8);
const BY_WORDS = "Until then, tools are searched by words alone; HOMIE_SEARCH=words settles for that.";

async function searchOf({ url }: FoundOwner): Promise<unknown> {
  const health: unknown = await (
    await fetch(`${url}/health`, { signal: AbortSignal.timeout(ANSWER_LIMIT_MS) })
  ).json();
  return isRecord(health) ? health.search : undefined;
}

async function canDownload(endpoint: string): Promise<boolean> {
  const url = `${endpoint.replace(/\/+$/, "")}/${MODEL}/resolve/main/${MODEL_FILES.settings.path}`;
  return fetch(url, { signal: AbortSignal.timeout(ANSWER_LIMIT_MS) })
    .then(async (response) => (await response.arrayBuffer()).byteLength === MODEL_FILES.settings.bytes)
    .catch(() => false);
}

export async function checkSearch(
  { search, cacheDir, modelEndpoint = "https://huggingface.co" }: HomieSettings,
  owner: FoundOwner | undefined,
): Promise<Finding[]> {
  if (search === "words") return [ok("Tools are searched by words, with no model.")];
  const folder = join(cacheDir, basename(MODEL));
  const isKept = Object.values(MODEL_FILES).every(({ path, bytes }) => {
    const file = join(folder, basename(path));
    return existsSync(file) && statSync(file).size === bytes;
  });
  if (isKept)
    return [
      owner && (await searchOf(owner)) === "words"
        ? warning(
            "The search model is here, but the running Homie searches by words. Its log says why; restart it to try again.",
          )
        : ok(`The search model is in ${folder}.`),
    ];
  const obstacle = whyUnwritable(folder);
  if (obstacle)
    return [
      warning(
        `Cannot keep the search model: ${obstacle}. Set HOMIE_CACHE_DIR to another folder. ${BY_WORDS}`,
      ),
    ];
  const host = URL.parse(modelEndpoint)?.host ?? "HF_ENDPOINT";
  return [
    (await canDownload(modelEndpoint))
      ? ok(`The search model (24 MB) will be downloaded from ${host} when Homie starts.`)
      : warning(
          `Cannot download the search model from ${host}. Check the network, or set HF_ENDPOINT to a mirror. ${BY_WORDS}`,
        ),
  ];
}
