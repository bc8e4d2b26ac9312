import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { STORE_FORMAT, Store } from "@homie/core";
import { readHomieSettings } from "@homie/orchestrator";
import { describe, expect, it } from "vitest";
import { flat } from "#test/scenarios/flat.js";
import { EMPTY_SERVER_URL } from "#test/support/empty-server.js";
import { CLOUDY_MONDAY } from "#test/support/fake-clock.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { tempDir } from "#test/support/temp-dir.js";
import { waitFor } from "#test/support/wait-for.js";
import { backUp } from "../../packages/orchestrator/src/backup/backup.js";
import { restore } from "../../packages/orchestrator/src/backup/restore.js";
import { openStore } from "./rig.js";

const OWN_FILES = {
  ".env": "HOMIE_STATE_DIR=data\n",
  "homie.yaml": "notify: notify.phone\n",
  "experiences/tea time.yaml": "name: Tea Time\n",
  "agents/lux.md": "Be gentle.\n",
  "languages/de.yaml": "name: Deutsch\n",
  "data/owner-token": "a-made-up-token\n",
  "data/packs/agreed/cafe.json": "{}\n",
  "data/packs/files/cafe.1/pack.yaml": "name: cafe\n",
  "data/history/history.jsonl": '{"id":1}\n',
  "data/switchboard/switchboard.jsonl": '{"id":2}\n',
};

const everythingIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));

function household() {
  const folder = tempDir();
  for (const [name, text] of Object.entries(OWN_FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const settings = readHomieSettings({ HOMIE_STATE_DIR: "data" }, folder);
  const store = openStore(settings.stateDir);
  store.migrate("notes", ["CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')"]);
  return { folder, store, backUp: (to?: string) => backUp({ settings, folder, to, nowMs: CLOUDY_MONDAY }) };
}

const restoreInto = (folder: string, from: string) =>
  restore({ from, folder, processEnv: {}, nowMs: CLOUDY_MONDAY });
const notesIn = (stateDir: string) => openStore(stateDir).all("SELECT text FROM notes");

describe("a backup", () => {
  it("is private, holds only what was committed, and brings a whole household to a new machine", async () => {
    const { store, backUp } = household();
    store.run("BEGIN IMMEDIATE");
    store.run("INSERT INTO notes VALUES ('half done')");
    const { path } = await backUp(tempDir());
    expect([path, ...everythingIn(path)].filter((file) => statSync(file).mode & 0o077)).toEqual([]);

    const elsewhere = tempDir();
    await restoreInto(elsewhere, path);
    for (const [name, text] of Object.entries(OWN_FILES))
      expect(readFileSync(join(elsewhere, name), "utf8")).toBe(text);
    expect(notesIn(join(elsewhere, "data"))).toEqual([{ text: "kept" }]);
  });

  it("never overwrites, and leaves nothing behind when it fails", async () => {
    const { folder, backUp } = household();
    const [first, second] = [await backUp(), await backUp()];
    expect(second.path).toBe(`${first.path}.2`);
    const before = everythingIn(folder);
    for (const taken of [first.path, join(folder, "homie.yaml")])
      await expect(backUp(taken)).rejects.toThrow("never overwrites");
    await expect(backUp(join(folder, "data", "homie.db", "x"))).rejects.toThrow(
      /No backup was made.*another disk/,
    );
    await expect(backUp(join(folder, "experiences"))).rejects.toThrow("cannot go inside");
    expect(everythingIn(folder)).toEqual(before);
  });

  it("that has been damaged is refused before anything is put back", async () => {
    const { path } = await household().backUp();
    const elsewhere = tempDir();
    writeFileSync(join(path, "state/history/history.jsonl"), "{}");
    await expect(restoreInto(elsewhere, path)).rejects.toThrow(/is damaged: "state\/history\/history.jsonl"/);
    const manifest = join(path, "homie-backup.json");
    writeFileSync(
      manifest,
      readFileSync(manifest, "utf8").replace("household/agents/", "household/agents/../../"),
    );
    for (const from of [path, tempDir()])
      await expect(restoreInto(elsewhere, from)).rejects.toThrow("is not a backup");
    writeFileSync(join(path, "cut.db"), readFileSync(join(path, "state/homie.db")).subarray(0, 5000));
    await expect(restoreInto(elsewhere, join(path, "cut.db"))).rejects.toThrow("Use another backup");
    expect(everythingIn(elsewhere)).toEqual([]);
  });

  it("keeps files that were edited since, and sets the present store aside", async () => {
    const { folder, store, backUp } = household();
    const { path } = await backUp();
    store.run("INSERT INTO notes VALUES ('later')");
    store.close();
    writeFileSync(join(folder, "homie.yaml"), "# edited\n");
    rmSync(join(folder, "agents"), { recursive: true });
    const { set_aside = "", ...rest } = await restoreInto(folder, path);
    expect(rest).toEqual({
      store: store.path,
      kept: [join(folder, "homie.yaml")],
      restored: [join(folder, "agents/lux.md")],
    });
    expect(readFileSync(join(folder, "homie.yaml"), "utf8")).toBe("# edited\n");
    expect(notesIn(dirname(store.path))).toEqual([{ text: "kept" }]);

    await restoreInto(folder, set_aside);
    expect(notesIn(dirname(store.path))).toEqual([{ text: "kept" }, { text: "later" }]);
  });
});

it("by the commands: back up a running Homie, lose the store, be refused, restore, and have the alarm again", async () => {
  const homie = installation((await servedHouse(flat())).env);
  const run = async (...args: string[]) => JSON.parse((await homie.run("homie", [...args, "--json"])).stdout);
  const storePath = join(homie.stateDir, "homie.db");
  const first = await homie.serve("homie", ["start"]);
  const ask = async ({ url }: { url: string }, text: string) => {
    const init = {
      method: "POST",
      headers: { authorization: `Bearer ${first.token}`, "content-type": "application/json" },
    };
    return (await (await fetch(`${url}/requests`, { ...init, body: JSON.stringify({ text }) })).json()).reply;
  };
  await ask(first, "wake me at 6:45 am on weekdays in the bedroom");
  const backup = await run("backup");
  expect(backup.files).toEqual(expect.arrayContaining(["state/homie.db", "state/owner-token"]));
  expect((await run("restore", backup.path)).error.code).toBe("already_running");
  first.child.kill();
  await first.ended;

  const spoiled = readFileSync(storePath).fill(0xee, 8192);
  writeFileSync(storePath, spoiled);
  const refused = await homie.run("homie", ["start"]);
  expect([refused.code, refused.stderr]).toEqual([
    1,
    expect.stringMatching(/^The store at .* is damaged: .*homie restore.*\n$/),
  ]);
  const { set_aside } = await run("restore", backup.path);
  expect(readFileSync(set_aside).equals(spoiled)).toBe(true);
  expect(await ask(await homie.serve("homie", ["start"]), "what's scheduled?")).toContain("06:45");
});

it("no command hides that the store has been lost, and a start tells the owner", async () => {
  const { env, house } = await servedHouse(flat());
  const homie = installation(env);
  const storePath = join(homie.stateDir, "homie.db");
  mkdirSync(homie.stateDir);
  for (const path of [storePath, join(homie.stateDir, "room-state.json")]) writeFileSync(path, "");
  const LOST = /missing or empty, though Homie has run here before/;
  for (const { code, stderr } of await Promise.all([
    homie.run("homie", ["token", "list"]),
    homie.run("homie", ["backup"]),
  ]))
    expect([code, stderr]).toEqual([1, expect.stringMatching(LOST)]);
  expect(statSync(storePath).size).toBe(0);

  await homie.serve("homie", ["start"]);
  await waitFor("the notice", () => LOST.test(JSON.stringify(house.calls)));
});

it("neither bin touches a folder whose store is newer", async () => {
  const homie = installation({ HA_URL: EMPTY_SERVER_URL, HA_TOKEN: "demo" });
  const storePath = join(homie.stateDir, "homie.db");
  const store = new Store(storePath);
  store.run(`PRAGMA user_version = ${STORE_FORMAT + 1}`);
  store.close();
  const before = readFileSync(storePath);
  for (const { code, stderr } of await Promise.all([
    homie.run("homie", ["start"]),
    homie.run("homie-mcp", ["--http"]),
  ]))
    expect([code, stderr]).toEqual([1, expect.stringMatching(/newer Homie.*Upgrade Homie/)]);
  expect([readFileSync(storePath).equals(before), existsSync(join(homie.stateDir, "owner-token"))]).toEqual([
    true,
    false,
  ]);
});
