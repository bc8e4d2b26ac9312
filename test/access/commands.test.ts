import { statSync } from "node:fs";
import { join } from "node:path";
import { type Caller, codeOf, HomieError, messageOf, OWNER } from "@homie/core";
import type { ApiRoutes } from "@homie/mcp";
import { Command } from "commander";
import { Hono } from "hono";
import { describe, expect, it } from "vitest";
import { httpClient } from "#test/support/mcp-client.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { addAccessCommands } from "../../packages/homie-mcp/src/home/policy/commands.js";
import { readTerminalKey } from "../../packages/homie-mcp/src/home/policy/terminal-key.js";
import { client, FRONT_DOOR, PERSON, seat, startHome } from "./support.js";

/** The real commands and routes, with a scripted keyboard between them and the test. */
async function startTerminal(name = "Front Door") {
  const rig = await startHome([{ ...FRONT_DOOR, name }, { entity_id: "light.lamp" }]);
  const { stateDir } = rig.bridge.settings;
  const apiAs = (caller: Caller) => {
    const app: ApiRoutes = new Hono();
    app.use((request, next) => (request.set("caller", caller), next()));
    app.onError((error, request) => request.json({ code: codeOf(error), message: messageOf(error) }, 400));
    for (const { apiRoutes } of rig.bridge.features) if (apiRoutes) app.route("/", apiRoutes);
    return async (method: string, path: string, body?: unknown) => {
      const response = await rig.clock.until(
        Promise.resolve(app.request(path, { method, body: JSON.stringify(body) })),
      );
      const answer = JSON.parse(await response.text());
      if (!response.ok) throw new HomieError(answer.code, answer.message);
      return answer;
    };
  };
  async function type(args: string[], answers: string[] = []) {
    const [program, printed] = [new Command(), [] as string[]];
    const print = (text: string) => void printed.push(text);
    addAccessCommands(program, apiAs(OWNER), {
      interactive: true,
      print,
      ask: async () => answers.shift() ?? "",
      stateDir: () => stateDir,
    });
    await program.parseAsync(args, { from: "user" });
    return printed.join("\n");
  }
  const unlock = async (delay = 0) =>
    (await (await rig.as(client()))("lock__front_door", { action: "unlock", delay })).data.approval_id;
  return { ...rig, stateDir, apiAs, type, unlock };
}

describe("homie approve", () => {
  it("shows each exact call, and plays, declines or skips it as the person says", async () => {
    const { type, unlock, bridge, sent } = await startTerminal();
    expect(await type(["approve"])).toBe("Nothing is waiting for approval.");
    const [, , skipped] = [await unlock(), await unlock(60), await unlock(120)];
    const screen = await type(["approve"], ["Y", "no", "yellow"]);
    expect(screen).toMatch(
      /desktop asked at 07:00:00.*\n {2}Front Door \(lock.front_door\): lock.unlock\nIt can unlock Front Door.\nDone/,
    );
    expect(screen).toMatch(/after 1 min[^]*Declined[^]*after 2 min[^]*Skipped/);
    expect(sent()).toEqual(["lock.front_door unlock"]);
    expect(bridge.approvals.waiting()).toMatchObject([{ id: skipped }]);
    await expect(type(["approve", "approval_0"])).rejects.toThrow(/is not waiting/);
  });

  it("lets no device's name rewrite the terminal", async () => {
    const { type, unlock } = await startTerminal("Door\u001b[2K\rLamp\u202e");
    await unlock();
    const screen = (await type(["approve"], ["y"])) + (await type(["audit"]));
    expect(screen.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  it("is the only way: no token approves, and only the owner's can look", async () => {
    const { apiAs, unlock, stateDir, sent } = await startTerminal();
    const path = `/approvals/${await unlock()}`;
    await apiAs(OWNER)("GET", "/approvals");
    expect(statSync(join(stateDir, "approve.key")).mode & 0o077).toBe(0);
    for (const key of [undefined, "", "guess"])
      await expect(apiAs(OWNER)("POST", path, { approve: true, key })).rejects.toThrow(/cannot approve/);
    for (const caller of [seat(), client(), PERSON]) {
      await expect(
        apiAs(caller)("POST", path, { approve: true, key: readTerminalKey(stateDir) }),
      ).rejects.toThrow(/cannot approve/);
      for (const list of ["/approvals", "/audit"])
        await expect(apiAs(caller)("GET", list)).rejects.toThrow(/owner's token/);
    }
    expect(sent()).toEqual([]);
  });

  it("refuses, as a real process, when it has no terminal", async () => {
    const { house, env } = await servedHouse({ entities: [FRONT_DOOR] });
    const homie = installation(env);
    const { url, token } = await homie.serve();
    await (await httpClient(`${url}/mcp`, token)).call("lock__front_door", { action: "unlock" });
    expect(await homie.run("homie-mcp", ["approve"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("at a terminal"),
    });
    expect(JSON.parse((await homie.run("homie-mcp", ["approve", "--json"])).stdout).approvals).toHaveLength(
      1,
    );
    expect(house.calls).toEqual([]);
  });
});

it("homie audit prints the log, by caller, subject and age", async () => {
  const { type, unlock, call, clock } = await startTerminal();
  await unlock();
  await clock.advance(120_000);
  await call("switch_devices", { state: "on", names: ["lamp"] });
  const [held, done] = (await type(["audit"])).split("\n");
  expect(held).toMatch(
    /^2027-01-04T07:00:00\+00:00 +desktop +held +Front Door \(lock.front_door\): lock.unlock/,
  );
  expect(done).toMatch(/owner +done +Lamp/);
  for (const filter of [
    ["--caller", "OWNER"],
    ["--about", "light.lamp"],
    ["--last", "1 min"],
    ["--limit", "1"],
  ])
    expect(JSON.parse(await type(["audit", "--json", ...filter])).entries, filter[0]).toMatchObject([
      { outcome: "done" },
    ]);
  await expect(type(["audit", "--limit", "many"])).rejects.toThrow(/limit must be/);
});
