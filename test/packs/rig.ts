import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Header, type HeaderData } from "tar";
import { tempDir } from "#test/support/temp-dir.js";
import { addPack, type Proposal } from "../../packages/orchestrator/src/packs/adding.js";
import { Packs } from "../../packages/orchestrator/src/packs/packs.js";
import { sourceOf } from "../../packages/orchestrator/src/packs/sources/source.js";

export type Files = Record<string, string>;

export const manifest = ({ name = "reading", version = "1.0.0", categories = "light" } = {}) =>
  `format: 1\nname: ${name}\nversion: ${version}\ndescription: Light to read by.\ncategories: [${categories}]\n`;

export const experience = (name = "Reading Hour", more = "") => `name: ${name}
intention: Light to read by.
phases:
  - name: read
    light: { brief: Warm light., cues: [{ brightness: 60% }, { at: 5 min, brightness: 30% }] }
${more}
`;

export const READING: Files = { "homie-pack.yaml": manifest(), "experiences/reading.yaml": experience() };

export function folderOf(files: Files, folder = tempDir()): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export type TarEntry = HeaderData & { path: string; text?: string | Buffer };

/** Written block by block, so that it can hold what no honest tool would put in it. */
export function tarOf(entries: TarEntry[]): Buffer {
  const blocks = entries.flatMap(({ text = "", ...data }) => {
    const [body, head] = [Buffer.from(text), Buffer.alloc(512)];
    new Header({ type: "File", mode: 0o644, mtime: new Date(0), size: body.length, ...data }).encode(head);
    return [head, body, Buffer.alloc((512 - (body.length % 512)) % 512)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const entriesOf = (files: Files, root = "package/"): TarEntry[] =>
  Object.entries(files).map(([path, text]) => ({ path: root + path, text }));

export const tgzOf = (files: Files) => gzipSync(tarOf(entriesOf(files)));

export const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) =>
      join(entry.parentPath, entry.name)
        .slice(folder.length + 1)
        .replaceAll("\\", "/"),
    )
    .sort();

/** Adds packs as the command does, for the Homie whose files and state are in `folder`. The owner agrees to all. */
export function shelf(folder = tempDir(), env: NodeJS.ProcessEnv = {}) {
  const packsDir = join(folder, "packs");
  const packs = new Packs(packsDir);
  const household = { experiencesDir: join(folder, "experiences"), agentsDir: join(folder, "agents") };
  const asked: Proposal[] = [];
  // Nothing of the developer's own npm or git settings applies.
  const around = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, ...env } };
  const add = async (source: string | Files, agree = (proposal: Proposal) => void asked.push(proposal)) =>
    addPack(
      sourceOf(typeof source === "string" ? source : folderOf(source), around),
      { packs, household },
      agree,
    );
  return { folder, packsDir, packs, around, asked, add };
}
