import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { HomieError } from "@homie/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../packages/orchestrator/src/packs/limits.js";
import { parseManifest } from "../../packages/orchestrator/src/packs/manifest.js";
import { readArchive } from "../../packages/orchestrator/src/packs/sources/archive.js";
import { readFolder } from "../../packages/orchestrator/src/packs/sources/folder.js";
import { entriesOf, folderOf, manifest, READING, type TarEntry, tarOf } from "./rig.js";

const SEEDED = { seed: 4445, numRuns: 300 };
const SOUND = entriesOf(READING);

const many = (count: number, entry: (index: number) => TarEntry) =>
  Array.from({ length: count }, (_, index) => entry(index));

/** Undefined for a refusal of Homie's own, in words. Any other failure is the test's. */
async function unlessRefused<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof HomieError) return undefined;
    throw error;
  }
}

describe("an archive", () => {
  it.each(["package/", "reading-3f2a1c/", "./", ""])("may have its files under %j", async (root) => {
    const litter = [{ path: `${root}._homie-pack.yaml` }, { path: "__MACOSX/x.yaml" }];
    const files = await readArchive(gzipSync(tarOf([...litter, ...entriesOf(READING, root)])));
    expect([...files.keys()]).toEqual(Object.keys(READING));
  });

  it.each<[string, TarEntry[], string]>([
    ["a path upwards", [{ path: "package/../../x.yaml" }], "could lead outside"],
    ["an absolute path", [{ path: "/tmp/x.yaml" }], "could lead outside"],
    ["a Windows path", [{ path: "package\\..\\x.yaml" }], "could lead outside"],
    ["a drive", [{ path: "C:x.yaml" }], "could lead outside"],
    ["a symbolic link", [{ path: "package/agents", type: "SymbolicLink", linkpath: "/" }], "is a link"],
    ["a hard link", [{ path: "package/README.md", type: "Link", linkpath: "x" }], "is a link"],
    ["a pipe", [{ path: "package/README.md", type: "FIFO" }], "not a plain file"],
    ["a sparse file", [{ path: "package/README.md", type: "SparseFile" }], "not a plain file"],
    ["a second manifest", [{ path: "package/Homie-Pack.yaml" }], "twice"],
    ["a name that Windows keeps", [{ path: "package/agents/con.md" }], "Rename"],
    ["deep folders", [{ path: `package/${"a/".repeat(8)}x` }], "8 levels"],
    ["a large file", [{ path: "package/README.md", text: "a".repeat(LIMITS.fileBytes + 1) }], "64 KB a file"],
    ["many entries", many(LIMITS.entries, (n) => ({ path: `package/${n}.js` })), "is 1000"],
    ["many kept files", many(LIMITS.keptFiles, (n) => ({ path: `package/agents/${n}.md` })), "is 100."],
    [
      "much text",
      many(9, (n) => ({ path: `package/agents/${n}.md`, text: "a".repeat(60_000) })),
      "512 KB in all",
    ],
  ])("with %s is refused", async (_, entries, why) => {
    await expect(readArchive(gzipSync(tarOf([...SOUND, ...entries])))).rejects.toThrow(why);
  });

  it("that swells, is wrapped twice, is cut short or is none is refused", async () => {
    const swelling = gzipSync(Buffer.alloc(LIMITS.unpackedBytes + 1), { level: 1 });
    await expect(readArchive(swelling)).rejects.toThrow("unpacks to too much");
    await expect(readArchive(gzipSync(swelling))).rejects.toThrow("compressed twice");
    await expect(readArchive(tarOf(SOUND).subarray(0, 1024))).rejects.toThrow("its end is missing");
    await expect(readArchive(Buffer.from("<html>Sign in</html>"))).rejects.toThrow("not a whole .tgz");
  });

  it("damaged anywhere is refused in words, or read with no path that strays", async () => {
    const whole = tarOf(SOUND);
    const edits = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(edits, fc.boolean(), fc.option(fc.nat(whole.length)), async (changes, zipped, cut) => {
        const bytes = Buffer.from(zipped ? gzipSync(whole) : whole);
        for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
        const files = await unlessRefused(() => readArchive(bytes.subarray(0, cut ?? undefined)));
        expect(Object.keys(READING)).toEqual(expect.arrayContaining([...(files?.keys() ?? [])]));
      }),
      SEEDED,
    );
  });

  it("with any names and kinds gives only data files, inside the pack", async () => {
    const step = fc.constantFrom(
      "..",
      ".",
      "",
      "agents",
      "Agents",
      "a.md",
      "b.yaml",
      "c.js",
      "\\",
      "é.yml",
      "C:",
      "\n",
    );
    const entry = fc.record({
      path: fc.array(step, { minLength: 1, maxLength: 3 }).map((steps) => `package/${steps.join("/")}`),
      type: fc.constantFrom(
        "File",
        "File",
        "File",
        "Directory",
        "GNUDumpDir",
        "ExtendedHeader",
        "NextFileHasLongPath",
      ),
      text: fc.constantFrom(
        "",
        "../../x.md",
        "package/agents/z.md",
        "19 path=../../x.md\n",
        "13 size=9999\n",
        "11 size=-1\n",
      ),
    });
    const kept = new Set<string>();
    await fc.assert(
      fc.asyncProperty(fc.array(entry, { maxLength: 3 }), async (entries) => {
        const files = await unlessRefused(() => readArchive(tarOf([...SOUND, ...entries])));
        for (const path of files?.keys() ?? []) kept.add(path);
      }),
      { ...SEEDED, numRuns: 1000 },
    );
    const strays = [...kept].filter((path) => !(path in READING));
    expect(strays.length).toBeGreaterThan(0);
    for (const path of strays) expect(path).toMatch(/^agents\/[a-zé]\.(md|ya?ml)$/);
  });
});

it("a folder with a link is refused, but not for one in node_modules", async () => {
  const folder = folderOf({ ...READING, "node_modules/x": "" });
  symlinkSync("x", join(folder, "node_modules/y"));
  expect((await readFolder(folder)).size).toBe(2);
  symlinkSync("../homie-pack.yaml", join(folder, "experiences/other.yaml"));
  await expect(readFolder(folder)).rejects.toThrow('"experiences/other.yaml" is a link');
});

describe("a manifest", () => {
  it("reads as people type it", () => {
    const typed =
      'Format: "1"\nName: Reading\nversion: 1.0.0\nDescription: “Light to read by.”\nCategories: Light\n';
    expect(parseManifest(typed)).toEqual(parseManifest(manifest()));
  });

  it.each([
    ["format: 2\nplugins: []", "has format 2, and this Homie reads format 1. Upgrade Homie."],
    ["name: reading", "format is missing"],
    [manifest({ name: "../up" }), "homie-pack.yaml:2: name: must be words joined by dashes"],
    [manifest({ version: "1.0" }), "must have three numbers"],
    [manifest({ categories: "lights" }), 'Did you mean "light"?'],
    [`${manifest()}scripts: { install: x }`, '"scripts" is not known'],
    [`${manifest()}author: ${"[".repeat(30_000)}`, "nested too deeply"],
  ])("%#: is refused with the cause", (text, why) => expect(() => parseManifest(text)).toThrow(why));

  it("however it is mangled is refused in words, or has a safe name and printable text", async () => {
    const bits = fc.constantFrom(
      "\n",
      ": ",
      "- ",
      "[",
      "{",
      '"',
      "&a ",
      "*a",
      "!!binary ",
      "../",
      '"\\e[2J"',
      "\u202e",
      "__proto__: ",
    );
    const edit = fc.tuple(
      fc.nat(manifest().length),
      fc.nat(8),
      fc.oneof(bits, fc.string({ unit: "binary" })),
    );
    const accepted: string[] = [];
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
        const text = edits.reduce(
          (sofar, [at, cut, put]) => sofar.slice(0, at) + put + sofar.slice(at + cut),
          manifest(),
        );
        const read = await unlessRefused(() => parseManifest(text));
        if (read) accepted.push(`${read.name} ${read.version} ${read.description}`);
      }),
      SEEDED,
    );
    expect(accepted.length).toBeGreaterThan(5);
    for (const words of accepted) expect(words).toMatch(/^[a-z0-9-]+ [^\p{Cc}\p{Cf}]*$/u);
  });
});
