import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { httpClient } from "#test/support/mcp-client.js";
import { binPath, installation, isAlive, servedHouse, takePort } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { EXPOSE_ALL, HOME, INITIALIZE, raw } from "./fixtures.js";

const fadeIn = (delay: number) => ({ light: "bedroom", target_brightness: 70, delay, duration: 0 });

test("two stdio clients that start together share one owner, through a crash and a handover", async () => {
  const { house, env } = await servedHouse(HOME);
  const { port } = await takePort();
  const homie = installation({ ...env, HOMIE_PORT: String(port) });
  const [desktop, editor] = await Promise.all([
    homie.stdioClient({ name: "Desk App" }),
    homie.stdioClient({ name: "editor", era: "2026", args: ["--category", "light", "--room", "kitchen"] }),
  ]);
  const { cue_id: cueId } = (await desktop.call("schedule_transition", fadeIn(600))).data;
  const hasCue = async (mcp: typeof editor) =>
    JSON.stringify((await mcp.call("list_cues")).data).includes(cueId);
  expect(await hasCue(editor)).toBe(true);
  expect((await editor.toolNames()).filter((name) => name.includes("__"))).toEqual(["light__counter"]);

  const first = homie.owner()!;
  process.kill(first.pid, "SIGKILL");
  await waitFor("a new owner, unasked", () => ![undefined, first.pid].includes(homie.owner()?.pid));
  expect(await hasCue(desktop)).toBe(true);

  const second = homie.owner()!;
  const failedStarts = await Promise.all([
    homie.run("homie-mcp", ["--http"], { HA_TOKEN: "mistyped", HOMIE_PORT: "0" }),
    homie.run("homie-mcp", ["--http"]),
  ]);
  expect(failedStarts).toMatchObject([
    { code: 1, stderr: expect.stringContaining("refused the token") },
    { code: 1, stderr: expect.stringContaining("another program has that port") },
  ]);
  expect(homie.owner()?.pid).toBe(second.pid);

  // One client keeps calling all through the handover.
  let serving = false;
  const calling = (async () => {
    const failures: string[] = [];
    while (!serving) {
      const { text } = await editor.call("list_cues");
      if (!text.includes(cueId)) failures.push(text);
    }
    return failures;
  })();
  const server = await homie.serve("homie", ["start"], { HOMIE_PORT: "0" }).finally(() => (serving = true));
  expect(await calling).toEqual([]);
  await waitFor("the detached owner to leave", () => !isAlive(second.pid));

  const heard = new Set();
  for (const { client } of [desktop, editor])
    client.setNotificationHandler("notifications/tools/list_changed", () => void heard.add(client));
  await editor.client.listen({ toolsListChanged: true });
  expect((await desktop.call("set_light", { light: "kitchen", brightness: 30 })).isError).toBe(false);
  expect(house.physical("light.counter").brightness).toBeCloseTo(30, 0);
  expect(JSON.stringify((await raw(`${server.url}/audit`, { token: server.token })).json)).toContain(
    "owner (Desk App)",
  );
  expect(await hasCue(editor)).toBe(true);
  heard.clear();
  house.add({ entity_id: "light.porch", area: "hall" });
  await waitFor("both notifications", () => heard.size === 2);
  await Promise.all([desktop.client.close(), editor.client.close()]);
}, 120_000);

test("a cue outlives the client that sent it and quit, and then the owner leaves", async () => {
  const { house, env } = await servedHouse(HOME);
  const homie = installation({ ...env, HOMIE_LOG: "debug" });
  const relay = homie.start("homie-mcp", []);
  const call = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "schedule_transition", arguments: fadeIn(4) },
  };
  relay.child.stdin.end(`${JSON.stringify(INITIALIZE)}\nnot json\n${JSON.stringify(call)}\n`);
  const { code, stdout, stderr } = await relay.ended;
  const messages = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(messages.every(({ jsonrpc }) => jsonrpc === "2.0")).toBe(true);
  expect(messages.at(-1).result.structuredContent.cue_id).toBeDefined();
  expect([code, stderr]).toEqual([0, expect.stringContaining("Relaying to")]);

  const { pid } = homie.owner()!;
  await waitFor("the owner to leave", () => !isAlive(pid));
  expect(house.physical("light.bedside").brightness).toBeCloseTo(70, 0);
  expect(homie.owner()).toBeUndefined();
  const audit = await homie.run("homie-mcp", ["audit", "--about", "light.bedside", "--last", "1 h"]);
  expect(audit).toMatchObject({ code: 0, stdout: expect.stringMatching(/owner \(by hand\) +scheduled/) });
});

test("of two servers started together one runs, whatever a dead owner left, and it stops cleanly", async () => {
  const { env } = await servedHouse(HOME);
  const homie = installation(env);
  const killed = await homie.serve();
  const { cue_id: cueId } = (
    await (await httpClient(`${killed.url}/mcp`, killed.token)).call("schedule_transition", fadeIn(600))
  ).data;
  const record = homie.owner();
  killed.child.kill("SIGKILL");
  await killed.ended;
  // The dead owner's pid now belongs to a living process.
  writeFileSync(join(homie.stateDir, "owner.json"), JSON.stringify({ ...record, pid: process.pid }));

  const both = [homie.start("homie-mcp", ["--http"]), homie.start("homie-mcp", ["--http"])];
  const loser = await Promise.race(both.map(({ ended }) => ended));
  expect([loser.code, loser.stderr]).toEqual([1, expect.stringContaining("already running")]);
  const winner = both.find(({ child }) => child.exitCode === null)!;
  const mcp = await httpClient(`${await winner.answering()}/mcp`, killed.token);
  expect(JSON.stringify((await mcp.call("list_cues")).data)).toContain(cueId);

  winner.child.kill("SIGINT");
  expect(await winner.ended).toMatchObject({
    code: 0,
    stdout: "",
    stderr: expect.stringContaining("Cues are still waiting"),
  });
  expect(homie.owner()).toBeUndefined();
});

test("a person's token made on the command line works over stdio until it is revoked", async () => {
  const { house, env } = await servedHouse(HOME);
  const homie = installation(env, EXPOSE_ALL);
  const added = await homie.run("homie-mcp", [
    "token",
    "add",
    "Hall tablet",
    "--person",
    "--room",
    "hall",
    "--json",
  ]);
  const { token, stdio } = JSON.parse(added.stdout);
  const server = await homie.serve();

  const asked: string[] = [];
  const tablet = await homie.stdioClient({
    env: { HOMIE_TOKEN: token },
    confirm: (text) => asked.push(text) > 0,
  });
  expect((await tablet.call("set_light", { light: "bedroom" })).isError).toBe(true);
  await tablet.call("lock__front_door", { action: "unlock" });
  expect(asked).toEqual([expect.stringMatching(/unlock/i)]);
  expect(house.calls.map(({ service }) => service)).toEqual(["unlock"]);

  // The printed configuration, as it is, in the 1.x client.
  const client = new FirstClient({ name: "first", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ ...stdio.mcpServers.homie, stderr: "ignore" }));
  const home = JSON.stringify(await client.readResource({ uri: "homie://home" }));
  expect([/hall/i.test(home), /bedroom/i.test(home)]).toEqual([true, false]);

  await homie.run("homie-mcp", ["token", "revoke", "hall tablet"]);
  expect(await tablet.call("get_home")).toMatchObject({
    isError: true,
    text: expect.stringContaining("revoked"),
  });
  expect(server.output.stderr + tablet.output.stderr).not.toContain(token);
  expect(stdio.mcpServers.homie.args[0]).toBe(binPath("homie-mcp"));
});
