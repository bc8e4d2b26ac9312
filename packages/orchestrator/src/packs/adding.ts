import { foldName, HomieError, listOf } from "@homie/core";
import { type Household, inspect } from "./inspect.js";
import { LIMITS } from "./limits.js";
import type { Agreement, Packs } from "./packs.js";
import { type PackReport, reachOf, reportOf } from "./report.js";
import type { Source } from "./sources/source.js";

export interface Proposal {
  pack: PackReport;
  /** The version that it would replace. */
  replaces?: string;
  /** For an upgrade, what goes beyond the earlier agreement, a sentence each. */
  news: string[];
}

function newsIn(terms: Omit<Agreement, "files">, old: Agreement): string[] {
  const added = (term: "categories" | "phrases" | "wide"): string[] =>
    terms[term].filter((item) => !old[term].map(foldName).includes(foldName(item)));
  const [categories, phrases] = [added("categories"), added("phrases").map((phrase) => `"${phrase}"`)];
  const hosts = terms.hosts.filter((host) => !old.hosts.includes(host));
  return [
    ...(categories.length > 0 ? [`It now also wants: ${listOf(categories, 30)}.`] : []),
    ...(hosts.length > 0 ? [`It now also links to: ${listOf(hosts)}.`] : []),
    ...(phrases.length > 0 ? [`It now also answers to: ${listOf(phrases, LIMITS.phrases)}.`] : []),
    ...added("wide").map((reach) => `It now reaches further: ${reach}.`),
    ...(terms.origin === old.origin ? [] : [`The one that you have came from elsewhere: ${old.source}.`]),
  ];
}

/** Fetches, checks, asks and installs, in that order. `agree` throws if the owner does not. */
export async function addPack(
  source: Source,
  { packs, household }: { packs: Packs; household: Household },
  agree: (proposal: Proposal) => void | Promise<void>,
): Promise<Proposal> {
  const files = await source.fetch();
  const inspected = await inspect(files, household, packs.installed());
  const { name, version, categories } = inspected.manifest;
  const old = packs.agreement(name);
  if (!old && packs.installed().length >= LIMITS.packs)
    throw new HomieError(
      "too_many",
      `There are ${LIMITS.packs} packs, which is the limit. Remove one first.`,
    );

  const pack = reportOf(inspected, { source: source.label, categories, hosts: inspected.hosts });
  const terms = {
    version,
    source: source.label,
    origin: source.origin,
    categories,
    hosts: inspected.hosts,
    phrases: pack.experiences.flatMap((experience) => [experience.name, ...experience.phrases]),
    wide: pack.experiences.filter(({ spans }) => spans !== "room").map(reachOf),
    firstAddedAt: old?.firstAddedAt ?? Date.now(),
  };
  const proposal = {
    pack,
    replaces: old?.version,
    news: old ? newsIn(terms, old) : [],
  };
  if (!old || proposal.news.length > 0) await agree(proposal);
  packs.install(name, files, terms);
  return proposal;
}
