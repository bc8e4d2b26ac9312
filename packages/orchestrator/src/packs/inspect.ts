import { quote } from "@homie/core";
import { Library, partsOf, SENSES, startedBy } from "@homie/experiences";
import { type Agent, readAgents } from "../agents/agent-files.js";
import type { HomieSettings } from "../settings.js";
import { type Contents, readContents, refuse, wordsOf } from "./contents.js";
import { type PackFiles, writeFiles } from "./pack-files.js";
import type { InstalledPack } from "./packs.js";
import { withScratch } from "./scratch.js";

// A message from one of these would seem to come from the household, or from Homie itself.
const RESERVED_SEATS = ["owner", "homie", "switchboard", "everyone", "anyone", "all", "me"];

export type Household = Pick<HomieSettings, "experiencesDir" | "agentsDir">;

export interface Inspected extends Contents {
  /** Where its web addresses lead. */
  hosts: string[];
}

function experienceClashes({ experiences }: Contents, library: Library): string[] {
  const held = library.read().experiences;
  return experiences.flatMap((experience, index) => {
    const { name } = experience;
    const siblings = experiences.slice(0, index);
    return wordsOf(experience).flatMap((phrase) => {
      const holder = startedBy(phrase, [...held, ...siblings]);
      return holder ? `${name}: ${quote(phrase)} already starts ${holder.name}. A pack cannot take it.` : [];
    });
  });
}

const agentClashes = ({ agents }: Contents, held: readonly Agent[]): string[] =>
  agents.flatMap(({ name, seat, role }, index) => {
    const others = [...held, ...agents.slice(0, index)];
    const holder = others.find((other) => other.role === role);
    if (holder) return `${name}: the role ${role} is ${holder.name}'s. A pack's agent needs a new role.`;
    const isTaken = RESERVED_SEATS.includes(seat) || others.some((other) => other.seat === seat);
    return isTaken ? `${name}: that name is taken. A pack's agent needs a new one.` : [];
  });

/** A part for a further sense needs an agent of that role, with at least one of the pack's categories. */
function unplayableParts({ experiences, agents, manifest }: Contents, held: readonly Agent[]): string[] {
  return experiences.flatMap(({ name, phases, reactions }) => {
    const senses = new Set([...phases, ...reactions].flatMap(partsOf).map(({ sense }) => sense));
    for (const basic of SENSES) senses.delete(basic);
    return [...senses].flatMap((sense) => {
      const agent = [...agents, ...held].find(({ role }) => role === sense);
      if (!agent) return `${name}: no agent has the role ${sense}. Bring one in agents.`;
      const { categories = [] } = agent;
      return categories.some((category) => manifest.categories.includes(category))
        ? []
        : `${name}: its ${sense} part needs ${categories.join(" or ")} among the pack's categories.`;
    });
  });
}

function sequenceClashes({ sequences }: Contents, others: readonly InstalledPack[]): string[] {
  const held = others.flatMap((pack) => pack.sequences);
  return sequences.flatMap(({ name }, index) =>
    [...held, ...sequences.slice(0, index)].some((other) => other.name === name)
      ? `There is already a sequence named ${name}.`
      : [],
  );
}

function hostsIn({ experiences, agents, sequences }: Contents): string[] {
  const addresses = JSON.stringify([experiences, agents, sequences]).match(/https?:\/\/[^\s"\\]+/gi) ?? [];
  const hosts = addresses.flatMap((address) => (URL.canParse(address) ? new URL(address).host : []));
  return [...new Set(hosts)].sort();
}

/** Checks a pack in itself, and beside all that the household has but its own earlier version. */
export async function inspect(
  files: PackFiles,
  household: Household,
  installed: readonly InstalledPack[],
): Promise<Inspected> {
  const contents = await withScratch((folder) => {
    writeFiles(folder, files);
    return readContents(folder);
  });
  const others = installed.filter(({ name }) => name !== contents.manifest.name);
  const team = Object.values(readAgents(household.agentsDir));
  const problems = [
    ...experienceClashes(contents, new Library(household.experiencesDir, () => others)),
    ...agentClashes(contents, [...team, ...others.flatMap(({ agents }) => agents)]),
    ...unplayableParts(contents, team),
    ...sequenceClashes(contents, others),
  ];
  return problems.length > 0 ? refuse(problems) : { ...contents, hosts: hostsIn(contents) };
}
