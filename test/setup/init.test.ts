import { existsSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseYaml } from "@homie/core";
import { homieConfig } from "@homie/orchestrator";
import { parse } from "dotenv";
import { expect, onTestFinished, test } from "vitest";
import { DISCORD, startDiscord } from "#test/stand-ins/discord.js";
import { MODEL_KEY, startMessagesApi } from "#test/stand-ins/messages-api.js";
import { installation } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { freeUrl, LAMP, SPEAKER, smallHome } from "./small-home.js";

const textOf = ({ folder }: { folder: string }, name: string) => readFileSync(join(folder, name), "utf8");

test("from flags, it checks and saves everything, proves the speaker, and puts both devices back", async () => {
  const { house, url } = await smallHome();
  const [claude, discord] = [await startMessagesApi(() => ({ text: "Hi" })), await startDiscord()];
  for (const standIn of [claude, discord]) onTestFinished(() => standIn.close());
  const homie = installation({ HA_TOKEN: "demo", ...claude.env, ...discord.env });
  const publicUrl = await freeUrl();

  const command = `init --ha-url ${url}/lovelace/0 --public-url ${publicUrl} --speaker Nest --lamp Bedside
    --calendar calendar.family --person person.sam --sleep-sensor sensor.sleep_score --sensor sensor.tank
    --anthropic-key --discord-token --discord-owner 123456789012345678`;
  const { code, stdout, stderr } = await homie.run("homie", command.split(/\s+/));

  expect({ code, stderr }, stdout).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain("Bedroom  1 lamp, 1 speaker");
  expect(stdout).toContain(`Nest fetched the chime from ${publicUrl}.`);
  expect(stdout).toContain("Bedside pulsed, and is as it was.");
  for (const secret of [MODEL_KEY, DISCORD.token]) expect(stdout).not.toContain(secret);
  expect(parse(textOf(homie, ".env"))).toEqual({
    HA_URL: url,
    HA_TOKEN: "demo",
    HOMIE_PUBLIC_URL: publicUrl,
    ANTHROPIC_API_KEY: MODEL_KEY,
    DISCORD_TOKEN: DISCORD.token,
  });
  expect(parseYaml(textOf(homie, "homie.yaml"), homieConfig, "homie.yaml")).toMatchObject({
    context: { calendars: ["calendar.family"], people: ["person.sam"], sleep_sensor: "sensor.sleep_score" },
    policy: { allow: { entities: ["sensor.tank"] } },
    discord: { owners: [{ id: "123456789012345678" }] },
  });
  for (const name of [".env", "homie.yaml"])
    expect(statSync(join(homie.folder, name)).mode & 0o777).toBe(0o600);
  const heard = house.commands.filter(({ entityId }) => entityId === SPEAKER);
  expect(heard[0]).toMatchObject({ service: "volume_set", data: { volume_level: 0.15 } });
  expect(house.state(SPEAKER).attributes.volume_level).toBe(0.6);
  expect(house.commands.filter(({ entityId }) => entityId === LAMP).length).toBeGreaterThan(3);
  expect(house.state(LAMP).state).toBe("off");
});

test("it keeps what the files hold, touches no device unasked, and changes nothing the second time", async () => {
  const { house, env } = await smallHome();
  const homie = installation({}, "# Ours\ncontext:\n  calendars: [calendar.work] # busy\n");
  writeFileSync(join(homie.folder, "secrets"), "# Mine\r\nOTHER=1\r\nHA_TOKEN=older\r\n", { mode: 0o644 });
  symlinkSync("secrets", join(homie.folder, ".env"));
  const args = ["init", "--json", "--no-public-url", "--calendar", "calendar.family"];

  const first = await homie.run("homie", args, env);
  expect(JSON.parse(first.stdout)).toMatchObject({ ok: true, public_url: null });
  expect(await homie.run("homie", args)).toMatchObject({ code: 0, stderr: "" });

  expect(textOf(homie, "secrets")).toBe(
    `# Mine\r\nOTHER=1\r\n# Before homie init: HA_TOKEN=older\r\nHA_TOKEN=demo\r\nHA_URL=${env.HA_URL}\r\n`,
  );
  expect(lstatSync(join(homie.folder, ".env")).isSymbolicLink()).toBe(true);
  expect(textOf(homie, "homie.yaml")).toBe(
    "# Ours\ncontext:\n  calendars: [calendar.work, calendar.family] # busy\n",
  );
  expect(house.commands).toEqual([]);
});

test.each([
  [["--ha-token", "a-mistyped-token"], /^Home Assistant refused the token\./],
  [
    ["--calendar", "calendar.famly"],
    /^There is no calendar named "calendar.famly"\. Did you mean .*calendar\.family/,
  ],
  [["--public-url", "nonsense"], /must be a web address/],
])("%j is refused in a line, and nothing is written", async (args, message) => {
  const homie = installation((await smallHome()).env);
  const { code, stdout, stderr } = await homie.run("homie", ["init", ...args]);
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr.trim()).not.toContain("\n");
  expect(stdout + stderr).not.toContain("a-mistyped-token");
  expect(existsSync(join(homie.folder, ".env"))).toBe(false);
});

test("a speaker that never fetches is not called a proof", async () => {
  const homie = installation((await smallHome({ fetchMedia: false })).env);
  const { code, stdout } = await homie.run("homie", [
    "init",
    "--public-url",
    await freeUrl(),
    "--speaker",
    SPEAKER,
  ]);
  expect(stdout).toMatch(/problem: Nest was not seen to play it\..*never fetched.*firewall/);
  expect(code).toBe(1);
});

test("Ctrl+C in mid-pulse still puts the lamp back", async () => {
  const { house, env } = await smallHome();
  house.byHand(LAMP, { state: "on", attributes: { brightness: 20 } });
  const { child, ended } = installation(env).start("homie", ["init", "--no-public-url", "--lamp", LAMP]);
  await waitFor("the pulse", () => house.state(LAMP).attributes.brightness !== 20);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("Set-up was stopped") });
  expect(house.state(LAMP)).toMatchObject({ state: "on", attributes: { brightness: 20 } });
});
