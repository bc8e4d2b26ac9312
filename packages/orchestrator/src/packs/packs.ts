import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  didYouMean,
  Emitter,
  type Feed,
  HomieError,
  messageOf,
  quote,
  readYamlFile,
  writeFileAtomically,
} from "@homie/core";
import { z } from "zod";
import { type Contents, readContents } from "./contents.js";
import { type PackFiles, writeFiles } from "./pack-files.js";

/** What the owner agreed to. It is kept apart from the pack's files, which therefore cannot widen it. */
const agreementSchema = z.object({
  version: z.string(),
  source: z.string(),
  origin: z.string(),
  categories: z.array(z.string()),
  hosts: z.array(z.string()),
  /** The messages that start its experiences. */
  phrases: z.array(z.string()).default([]),
  /** Its experiences that reach beyond a room, such as "Yoga, across the house". */
  wide: z.array(z.string()).default([]),
  firstAddedAt: z.number(),
  /** The folder, under `files`, of the version that is in use. */
  files: z.string().regex(/^[a-z0-9-]+\.\w+$/),
});

export type Agreement = z.output<typeof agreementSchema>;

export interface InstalledPack extends Contents, Agreement {
  name: string;
  folder: string;
  experiencesDir: string;
}

export interface BrokenPack {
  name: string;
  problem: string;
  agreement?: Agreement;
}

/** The packs in one folder. Each call looks at the disk, and reads only those whose agreement has changed. */
export class Packs {
  readonly #changed = new Emitter<void>();
  /** A look has found that a pack came, went or was upgraded. */
  readonly changed: Feed<void> = this.#changed;
  #known = new Map<string, { stamp: string; pack: InstalledPack | BrokenPack }>();
  #installed: readonly InstalledPack[] = [];

  constructor(private readonly root: string) {}

  /** Those that load, oldest first. It is the same array until one changes. */
  installed(): readonly InstalledPack[] {
    this.#look();
    return this.#installed;
  }

  broken(): BrokenPack[] {
    this.#look();
    return [...this.#known.values()].flatMap(({ pack }) => ("problem" in pack ? pack : []));
  }

  agreement(name: string): Agreement | undefined {
    this.#look();
    const pack = this.#known.get(name)?.pack;
    return pack && "problem" in pack ? pack.agreement : pack;
  }

  /** The new files are written beside the old. Replacing the agreement is the one step that switches over. */
  install(name: string, files: PackFiles, terms: Omit<Agreement, "files">): void {
    const old = this.agreement(name);
    const agreement = { ...terms, files: `${name}.${crypto.randomUUID().slice(0, 8)}` };
    try {
      mkdirSync(join(this.root, "agreed"), { recursive: true, mode: 0o700 });
      writeFiles(this.#folderOf(agreement), files);
      writeFileAtomically(this.#pathOf(name), `${JSON.stringify(agreement, null, 2)}\n`);
    } catch (error) {
      if (existsSync(this.#folderOf(agreement))) rmSync(this.#folderOf(agreement), { recursive: true });
      throw new HomieError(
        "not_saved",
        `Cannot write in ${this.root}: ${messageOf(error)}. Nothing was changed.`,
      );
    }
    if (old) rmSync(this.#folderOf(old), { recursive: true, force: true });
  }

  remove(name: string): void {
    this.#look();
    if (!this.#known.has(name))
      throw new HomieError(
        "not_found",
        `There is no pack named ${quote(name)}.${didYouMean(name, this.#known.keys())} "homie pack list" lists them.`,
      );
    rmSync(this.#pathOf(name), { recursive: true });
    // With any that an interrupted add left behind.
    for (const folder of this.#namesIn("files").filter((each) => each.startsWith(`${name}.`)))
      rmSync(this.#folderOf({ files: folder }), { recursive: true, force: true });
  }

  #pathOf(name: string): string {
    return join(this.root, "agreed", `${name}.json`);
  }

  #folderOf({ files }: Pick<Agreement, "files">): string {
    return join(this.root, "files", files);
  }

  #namesIn(folder: string): string[] {
    try {
      return existsSync(join(this.root, folder)) ? readdirSync(join(this.root, folder)) : [];
    } catch {
      // Every request looks here, and none may fail for a folder of packs that cannot be read.
      return [];
    }
  }

  #look(): void {
    const names = this.#namesIn("agreed").flatMap((file) => /^([a-z0-9-]+)\.json$/.exec(file)?.[1] ?? []);
    const looks = names.sort().map((name) => {
      const stats = statSync(this.#pathOf(name), { throwIfNoEntry: false });
      const stamp = `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
      const known = this.#known.get(name);
      return [name, known?.stamp === stamp ? known : { stamp, pack: this.#load(name) }] as const;
    });
    if (looks.length === this.#known.size && looks.every(([name, look]) => this.#known.get(name) === look))
      return;
    this.#known = new Map(looks);
    this.#installed = looks
      .flatMap(([, { pack }]) => ("problem" in pack ? [] : pack))
      .sort((a, b) => a.firstAddedAt - b.firstAddedAt);
    this.#changed.emit();
  }

  #load(name: string): InstalledPack | BrokenPack {
    let agreement: Agreement | undefined;
    try {
      agreement = readYamlFile(this.#pathOf(name), agreementSchema);
      const folder = this.#folderOf(agreement);
      if (!existsSync(folder)) throw new Error(`Its files are gone from ${folder}.`);
      const contents = readContents(folder);
      const agreed = agreement.categories;
      const agents = contents.agents.map((agent) => ({
        ...agent,
        categories: agent.categories?.filter((category) => agreed.includes(category)),
      }));
      return { ...contents, ...agreement, agents, name, folder, experiencesDir: join(folder, "experiences") };
    } catch (error) {
      const problem = `The pack ${name} does not load, so it is off. Add it again, or remove it. ${messageOf(error)}`;
      return { name, problem, agreement };
    }
  }
}
