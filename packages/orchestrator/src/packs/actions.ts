import { codeOf, messageOf, toKey } from "@homie/core";
import { callHomie, currentSettings } from "../cli/setting.js";
import { type JsonFlag, plain, print } from "../cli/terminal.js";
import { addPack } from "./adding.js";
import { type AddFlags, askOwner } from "./consent.js";
import type { Refreshed } from "./following.js";
import { Packs } from "./packs.js";
import { describePack, reportOf } from "./report.js";
import type { FoundPack } from "./search.js";
import type { Surroundings } from "./sources/program.js";
import { shippedPacks, sourceOf } from "./sources/source.js";

const here = (): Surroundings => ({ cwd: process.cwd(), env: process.env });

/** A Homie that is not running catches up when it starts. The bridge alone has no packs. */
async function tellHomie(): Promise<string[]> {
  try {
    return (await callHomie<Refreshed>("POST", "/packs/refresh")).consequences;
  } catch (error) {
    if (["not_running", "not_found"].includes(codeOf(error))) return [];
    return [`The running Homie could not be told, and will notice at its next request. ${messageOf(error)}`];
  }
}

export async function add(typed: string, flags: AddFlags): Promise<void> {
  const household = currentSettings();
  let wasShown = false;
  const { pack, replaces } = await addPack(
    sourceOf(typed, here()),
    { packs: new Packs(household.packsDir), household },
    async (proposal) => {
      await askOwner(proposal, flags);
      wasShown = flags.allow === undefined;
    },
  );
  const consequences = await tellHomie();
  const first = pack.experiences[0]?.name;
  const lines = [
    ...(wasShown ? [] : [describePack(pack)]),
    `${replaces ? `Replaced ${pack.name} ${replaces} with` : `Added ${pack.name}`} ${pack.version}.${first ? ` Say "${first}" to play it.` : ""}`,
    ...consequences,
  ];
  print(flags, { pack, replaced: replaces ?? null, consequences }, () => plain(lines.join("\n")));
}

export function list(flags: JsonFlag): void {
  const packs = new Packs(currentSettings().packsDir);
  const reports = packs.installed().map((pack) => reportOf(pack, pack));
  const broken = packs.broken().map(({ name, problem }) => ({ name, problem }));
  const blocks = [...reports.map(describePack), ...broken.map(({ problem }) => problem)];
  print(
    flags,
    { packs: reports, broken },
    () =>
      plain(blocks.join("\n\n")) ||
      `No pack has been added. "homie pack search" finds some, and Homie comes with: ${[...shippedPacks().keys()].join(", ")}.`,
  );
}

export async function remove(typed: string, flags: JsonFlag): Promise<void> {
  const name = toKey(typed).replaceAll("_", "-");
  new Packs(currentSettings().packsDir).remove(name);
  const consequences = await tellHomie();
  print(flags, { removed: name, consequences }, () =>
    plain([`Removed ${name}.`, ...consequences].join("\n")),
  );
}

function foundLines({
  name,
  version,
  description,
  publisher,
  weekly_downloads: downloads,
}: FoundPack): string {
  const count =
    downloads === null ? "downloads unknown" : `${downloads.toLocaleString("en")} downloads a week`;
  const head = `${name} ${version ?? ""}  ${publisher ? `published by ${publisher}` : "publisher unknown"}, ${count}`;
  return description ? `${head}\n  ${description}` : head;
}

export async function search(words: readonly string[], flags: JsonFlag): Promise<void> {
  const packs = await (await import("./search.js")).searchPacks(words, here());
  print(flags, { packs }, () =>
    packs.length > 0
      ? `${packs.map(foundLines).join("\n")}\n\nAnyone can publish a pack. "homie pack add npm:NAME" shows what one wants before it is added.`
      : "No pack was found.",
  );
}
