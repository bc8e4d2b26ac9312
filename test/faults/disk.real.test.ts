import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { systemClock } from "@homie/core";
import { House, serveHouse } from "@homie/simulator";
import { describe, expect, it, onTestFinished } from "vitest";
import { flat } from "#test/scenarios/flat.js";
import { binPath, installation, servedHouse } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { canMount, mountSmallDisk } from "./small-disk.js";

const TOKEN = "the-owners-token";
const noticesIn = (house: House): string =>
  house.calls
    .map(({ domain, data }) => (domain === "persistent_notification" ? String(data.message) : ""))
    .join("\n");
const isBright = (house: House): boolean =>
  (house.physical("light.bedside").brightness ?? 0) > 50 && house.physical("light.bedside").on;

async function ask(url: string, text: string) {
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  return (await fetch(`${url}/requests`, { method: "POST", headers, body: JSON.stringify({ text }) })).json();
}

/** Homie with its state, and its own output, on a disk that can really be filled. */
async function onSmallDisk() {
  const disk = await mountSmallDisk();
  // With no playlists, the speaker fetches Homie's own rendered sound.
  const home = flat({
    plus: [{ entity_id: "media_player.bedroom_speaker", name: "Speaker", area: "bedroom", state: "idle" }],
  });
  const house = new House({ home, clock: systemClock, fetchMedia: true });
  const served = await serveHouse(house, { port: 0 });
  onTestFinished(() => served.close().then(() => house.close()));
  const env = {
    PATH: process.env.PATH,
    HA_URL: served.url,
    HA_TOKEN: "demo",
    HOMIE_STATE_DIR: join(disk.path, "state"),
    HOMIE_CACHE_DIR: disk.path,
    HOMIE_TOKEN: TOKEN,
    HOMIE_PORT: "0",
    HOMIE_SEARCH: "words",
    HOMIE_SPEED: "120",
  };
  const [command, ...enter] = [...disk.enter, process.execPath, binPath("homie")];
  const stateFile = (name: string): string => join(disk.outside, "state", name);

  async function start() {
    const log = openSync(join(disk.outside, "homie.log"), "a");
    const child = spawn(command, [...enter, "start"], { env, stdio: ["ignore", log, log] });
    closeSync(log);
    onTestFinished(() => void child.kill("SIGKILL"));
    const url = await waitFor("Homie to be ready", async () => {
      expect(child.exitCode).toBeNull();
      const owner =
        existsSync(stateFile("owner.json")) && JSON.parse(readFileSync(stateFile("owner.json"), "utf8"));
      return owner && (await fetch(`${owner.url}/health`)).ok && String(owner.url);
    });
    return { url: String(url), stop: () => (child.kill(), once(child, "exit")) };
  }
  const run = async (...args: string[]) => {
    const child = spawn(command, [...enter, ...args, "--json"], { env });
    return JSON.parse((await child.stdout.toArray()).join(""));
  };
  return { disk, house, start, run, stateFile };
}

describe("on a real disk that is full", () => {
  it.runIf(canMount)("the room wakes with light and sound, and all is saved once there is room", async () => {
    const { disk, house, start, run, stateFile } = await onSmallDisk();
    const { url } = await start();
    disk.fill();
    expect(await ask(url, "Good Morning")).toMatchObject({ outcome: "started" });
    await waitFor("the sunrise", () => isBright(house));
    expect(house.state("media_player.bedroom_speaker")).toMatchObject({
      state: "playing",
      attributes: { media_content_id: expect.stringContaining("/media/") },
    });
    expect(await (await fetch(`${url}/health`)).json()).toMatchObject({ store: { code: "disk_full" } });
    expect((await run("backup")).error.message).toMatch(/^No backup was made.*another disk/);
    await waitFor("the notice", () => noticesIn(house).includes("its disk is full"));

    disk.free();
    await waitFor("the good news", () => noticesIn(house).includes("every change is saved"));
    expect(JSON.parse(readFileSync(stateFile("room-state.json"), "utf8")).experience).toBe("good_morning");
    expect(readdirSync(stateFile(".")).filter((name) => /tmp|unfinished/.test(name))).toEqual([]);
    expect((await run("backup")).files).toContain("state/homie.db");
  });

  it.runIf(canMount)("Homie stops without loss and starts again, on its reserve", async () => {
    const { disk, house, start } = await onSmallDisk();
    const first = await start();
    disk.fill();
    await ask(first.url, "wake me at 6:45 am on weekdays in the bedroom");
    expect(await first.stop()).toEqual([0, null]);
    disk.fill();
    const { url } = await start();
    disk.fill();
    expect((await ask(url, "what's scheduled?")).reply).toContain("06:45");
    await ask(url, "Good Morning");
    await waitFor("the sunrise", () => isBright(house));
  });
});

it.runIf(spawnSync("prlimit", ["--version"]).status === 0)(
  "the room wakes while every write fails, and Homie mends a state folder that is then deleted",
  async () => {
    const { house, env } = await servedHouse(flat());
    const homie = installation({ ...env, HOMIE_SPEED: "120" });
    const { url, child, token } = await homie.serve("homie", ["start"]);
    const limitFiles = (bytes: string) => spawnSync("prlimit", [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
    limitFiles("0");
    expect((await homie.run("homie", ["say", "Good Morning"])).code).toBe(0);
    await waitFor("the sunrise", () => isBright(house));
    expect(await (await fetch(`${url}/health`)).json()).toMatchObject({
      store: { code: "store_unwritable" },
    });

    rmSync(homie.stateDir, { recursive: true });
    limitFiles("unlimited");
    await waitFor("the owner's token", () => existsSync(join(homie.stateDir, "owner-token")));
    expect(readFileSync(join(homie.stateDir, "owner-token"), "utf8").trim()).toBe(token);
    expect(await homie.run("homie", ["runs"])).toMatchObject({
      stderr: "",
      stdout: expect.stringContaining("Good Morning in Bedroom"),
    });
    expect((await homie.run("homie-mcp", ["--http"])).stderr).toContain("already running");
    expect(statSync(join(homie.stateDir, "homie.db")).size).toBeGreaterThan(100_000);
  },
);
