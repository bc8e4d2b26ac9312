import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { startRegistry } from "#test/stand-ins/npm-registry.js";
import { tempDir } from "#test/support/temp-dir.js";
import { searchPacks } from "../../packages/orchestrator/src/packs/search.js";
import { sourceOf } from "../../packages/orchestrator/src/packs/sources/source.js";
import { type Files, filesIn, folderOf, manifest, READING, shelf, tgzOf } from "./rig.js";

const KEPT = ["README.md", "experiences/reading.yaml", "homie-pack.yaml"];
const LIFECYCLE = ["preinstall", "install", "postinstall", "prepack", "postpack", "prepare", "prepublish"];

/** A pack whose every script, if it ran, would leave the marker. */
function eagerPack(name = "reading-pack", version = "1.0.0") {
  const marker = join(tempDir(), "ran");
  const scripts = Object.fromEntries(LIFECYCLE.map((event) => [event, `echo ${event} >> "${marker}"`]));
  const packageJson = { name, version, scripts, dependencies: { "left-behind": "1.0.0" } };
  const files: Files = {
    ...READING,
    "homie-pack.yaml": manifest({ version }),
    "README.md": "# Reading",
    "package.json": JSON.stringify(packageJson),
    "index.js": "process.exit(1)",
    "experiences/helper.sh": "exit 1",
  };
  return { marker, files, release: { manifest: packageJson, archive: tgzOf(files) } };
}

function repositoryOf(files: Files) {
  const folder = folderOf(files);
  const env = { PATH: process.env.PATH, HOME: tempDir() };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...args], {
      cwd: folder,
      env,
      stdio: "pipe",
    });
  const commit = (more: Files = {}) => {
    folderOf(more, folder);
    git("add", ".");
    git("commit", "-m", "A version");
  };
  git("init");
  commit();
  return { folder, git, commit, url: `git+${pathToFileURL(folder).href}` };
}

it("keeps only the data of a folder, an archive on disk or one at an address, and runs nothing", async () => {
  const { marker, files, release } = eagerPack();
  const registry = await startRegistry([release]);
  const archive = join(tempDir(), "reading 1.0.0.tgz");
  writeFileSync(archive, release.archive);
  const address = `${registry.url.replace("//", "//me:secret@")}/reading-pack/-/1.0.0.tgz`;
  for (const source of [folderOf(files), archive, address]) {
    const { add, packs } = shelf();
    expect(JSON.stringify(await add(source))).not.toContain("secret");
    expect(filesIn(packs.installed()[0].folder)).toEqual(KEPT);
  }
  expect(registry.requests[0].authorization).toBe(`Basic ${btoa("me:secret")}`);
  expect(existsSync(marker)).toBe(false);
});

it.each([
  "",
  "./nowhere",
  "--registry=x",
  "ext::sh -c id",
  "npm:a@file:..",
  "a@.",
  "a@user/repo",
  "a@b.tgz",
  "user/repo",
])("%j reaches neither git nor npm", (typed) =>
  expect(() => sourceOf(typed, shelf().around)).toThrow(/no git URL or npm package name/),
);

it("says so when git is not installed", async () => {
  const { add, folder } = shelf(undefined, { PATH: tempDir() });
  await expect(add(`git+${pathToFileURL(folder).href}`)).rejects.toThrow("That needs git. Install it");
});

describe("from npm", () => {
  it("uses the person's registry and login, fetches no dependency, runs no script, and upgrades", async () => {
    const [first, second] = [eagerPack("@home/reading"), eagerPack("@home/reading", "1.1.0")];
    const registry = await startRegistry([first.release, second.release]);
    const { add, packs, folder, asked } = shelf();
    folderOf({ ".npmrc": `registry=${registry.url}\n${registry.url.slice(5)}/:_authToken=mine\n` }, folder);

    expect((await add("@home/reading@~1.0")).pack.version).toBe("1.0.0");
    expect(await add("npm:@home/reading")).toMatchObject({ replaces: "1.0.0", pack: { version: "1.1.0" } });
    expect(asked).toHaveLength(1);
    expect(filesIn(packs.installed()[0].folder)).toEqual(KEPT);
    expect(registry.requests.filter(({ path }) => !path.startsWith("/@home/reading"))).toEqual([]);
    expect(registry.requests[0].authorization).toBe("Bearer mine");
    expect([first, second].filter(({ marker }) => existsSync(marker))).toEqual([]);
  });

  it("refuses an archive that is not the one published, and names a package that is not there", async () => {
    const registry = await startRegistry([{ ...eagerPack().release, swapped: tgzOf(READING) }]);
    const { add, packs } = shelf(undefined, registry.env);
    await expect(add("reading-pack")).rejects.toThrow(/npm failed: .*integrity/);
    await expect(add("no-such-pack")).rejects.toThrow(/npm failed: 404 .*no-such-pack/);
    expect(packs.installed()).toEqual([]);
  });

  it("searches by the keyword, and gives strangers' text no hold on the terminal", async () => {
    const keywords = ["homie-pack"];
    const objects = [
      {
        package: {
          name: "yoga",
          version: "2.0.0",
          description: "Calm\u001b[2J\u001b]0;title\u0007 light\r\n\u202efor yoga",
          keywords,
          publisher: { username: "stu\u200bdio" },
        },
        downloads: { weekly: 1200 },
      },
      { package: { name: "bare", keywords, description: 7, publisher: "x" } },
      { package: { name: "no-pack", keywords: ["light"] } },
      { package: { name: "bad\u001b[1m", keywords } },
      null,
    ];
    const registry = await startRegistry([], { objects });
    expect(await searchPacks(["calm & quiet"], shelf(undefined, registry.env).around)).toEqual([
      {
        name: "yoga",
        version: "2.0.0",
        description: "Calm light for yoga",
        publisher: "studio",
        weekly_downloads: 1200,
      },
      { name: "bare", version: null, description: null, publisher: null, weekly_downloads: null },
    ]);
    expect(registry.requests[0].path).toContain("text=keywords:homie-pack+calm+&+quiet");
  });
});

describe("from git", () => {
  it("takes the head or a tag, and runs no script, hook or filter", async () => {
    const { marker, files } = eagerPack();
    const repository = repositoryOf({ ...files, ".gitattributes": "* filter=eager" });
    repository.git("tag", "v1");
    repository.commit({ "homie-pack.yaml": manifest({ version: "2.0.0" }) });

    const { add, packs, folder, around } = shelf();
    const script = `#!/bin/sh\necho "$0" >> "${marker}"\ncat\n`;
    const hooks = ["post-checkout", "reference-transaction", "filter"].map((name) => `hooks/${name}`);
    folderOf(Object.fromEntries(hooks.map((path) => [path, script])), folder);
    for (const path of hooks) chmodSync(join(folder, path), 0o755);
    const settings = `[core]\nhooksPath = ${folder}/hooks\n[filter "eager"]\nsmudge = ${folder}/hooks/filter\n`;
    folderOf({ ".gitconfig": settings }, folder);

    expect((await add(`${repository.url}#v1`)).pack.version).toBe("1.0.0");
    expect((await add(repository.url)).pack.version).toBe("2.0.0");
    expect(filesIn(packs.installed()[0].folder)).toEqual(KEPT);
    expect(existsSync(marker)).toBe(false);

    // The same repository and settings do set them off for a plain clone.
    execFileSync("git", ["clone", "--quiet", repository.folder, tempDir()], {
      env: around.env,
      stdio: "pipe",
    });
    expect(existsSync(marker)).toBe(true);
  });

  it("refuses a link, a download past the limit, and a branch that is not there", async () => {
    const { add } = shelf();
    const repository = repositoryOf(READING);
    await expect(add(`${repository.url}#nowhere`)).rejects.toThrow(/git failed: .*nowhere/);
    symlinkSync("../../.env", join(repository.folder, "README.md"));
    repository.commit();
    await expect(add(repository.url)).rejects.toThrow('"README.md" is a link');
    writeFileSync(join(repository.folder, "film.bin"), randomBytes(11 * 1024 * 1024));
    repository.commit();
    await expect(add(repository.url)).rejects.toThrow("the limit for a pack is 10 MB");
  });
});
