import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Logger, parseYaml, silentLogger } from "@homie/core";
import { bridgeConfig, readSettings, runOwner } from "@homie/mcp";
import { expect, onTestFinished, test } from "vitest";
import { installation, servedHouse, takePort } from "#test/support/processes.js";
import { tempDir } from "#test/support/temp-dir.js";
import { waitFor } from "#test/support/wait-for.js";
import { HOME, raw } from "./fixtures.js";

/** The start-up function in this process, which is quicker than a bin. */
function run(folder: string, env: Record<string, string>, logger: Logger = silentLogger) {
  const stopping = new AbortController();
  const seen = { url: "", ready: false };
  const ended = runOwner({
    settings: readSettings(
      { HOMIE_STATE_DIR: folder, HOMIE_PORT: "0", HOMIE_SEARCH: "words", ...env },
      folder,
    ),
    config: parseYaml("", bridgeConfig, "homie.yaml"),
    logger,
    signal: stopping.signal,
    onListening: ({ url }) => void (seen.url = url),
    onReady: () => void (seen.ready = true),
  });
  const stop = () => {
    stopping.abort();
    return ended.catch(() => {});
  };
  onTestFinished(stop);
  return { seen, ended, stop };
}

test("each wrong setting stops the start with its own error, and leaves the folder free", async () => {
  const { env } = await servedHouse(HOME);
  const { port } = await takePort();
  const folder = tempDir();
  const cases = {
    invalid_token: { HA_TOKEN: "wrong" },
    invalid_url: { HA_URL: "ftp://127.0.0.1" },
    unreachable: { HA_URL: `http://127.0.0.1:${port}` },
    port_taken: { HOMIE_PORT: String(port) },
    invalid_file: { HA_CA_FILE: "missing.pem" },
  };
  for (const [code, wrong] of Object.entries(cases))
    await expect(run(folder, { ...env, ...wrong }).ended).rejects.toMatchObject({ code });
  await expect(run(folder, {}).ended).rejects.toThrow("HA_URL is not set");
  const { seen } = run(folder, env);
  await waitFor("the home", () => seen.ready);
});

test("a Home Assistant that was reached before is waited for", async () => {
  const before = await servedHouse(HOME);
  const folder = tempDir();
  const first = run(folder, before.env);
  await waitFor("the home", () => first.seen.ready);
  await first.stop();
  await before.close();

  const warnings: string[] = [];
  const { seen } = run(folder, before.env, {
    ...silentLogger,
    warn: (message) => void warnings.push(message),
  });
  expect(await waitFor("a warning", () => warnings[0])).toMatch(/Cannot reach.*keeps trying/);
  expect(await raw(`${seen.url}/health`)).toMatchObject({
    status: 503,
    json: { error: { code: "unreachable" } },
  });
  await servedHouse(HOME, Number(new URL(before.env.HA_URL).port));
  await waitFor("the home", () => seen.ready);
  expect((await raw(`${seen.url}/health`)).status).toBe(200);
});

test("at a terminal, a failure is one sentence and a status of 1", async () => {
  const { env } = await servedHouse(HOME);
  const homie = installation(env);
  const [refused, blankToken, badFilter] = await Promise.all([
    homie.run("homie-mcp", ["--http"], { HA_TOKEN: "a-wrong-secret" }),
    homie.run("homie-mcp", [], { HOMIE_CLIENT_TOKEN: " " }),
    homie.run("homie-mcp", ["--category", "ligth"]),
  ]);
  expect(blankToken).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("TOKEN is blank"),
  });
  expect(refused).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^Home Assistant refused the token.*\n$/),
  });
  expect(badFilter).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^There is no category.*\n$/),
  });
});

test("a stdio client is told of a wrong token, a better one takes over, and another home is refused", async () => {
  const [{ env }, other] = [await servedHouse(HOME), await servedHouse(HOME)];
  const homie = installation({ ...env, HOMIE_LOG: "debug" });
  const wrong = await homie.stdioClient({ env: { HA_TOKEN: "a-wrong-secret" } });
  const refusal = await wrong.call("set_light", { light: "bedroom" });
  expect(refusal).toMatchObject({ isError: true, text: expect.stringContaining("refused the token") });
  await waitFor("the error on standard error", () => wrong.output.stderr.includes("refused the token"));

  const right = await homie.stdioClient({ env: { HA_URL: `${env.HA_URL}/` } });
  expect((await right.call("set_light", { light: "bedroom", brightness: 5 })).isError).toBe(false);

  const stranger = await homie.stdioClient({ env: other.env });
  expect((await stranger.call("set_light", { light: "kitchen" })).text).toMatch(
    /^other_home: .*HOMIE_STATE_DIR/,
  );
  expect(await stranger.tools()).toMatchObject([{ description: expect.stringContaining(other.env.HA_URL) }]);
  expect(other.house.calls).toEqual([]);
  expect(wrong.output.stderr + readFileSync(join(homie.stateDir, "homie-mcp.log"))).not.toContain(
    "a-wrong-secret",
  );
});

test("a stdio client is told of a broken homie.yaml, with its line", async () => {
  const { env } = await servedHouse(HOME);
  const mcp = await installation(env, "server:\n  alowed_hosts: []").stdioClient();
  expect((await mcp.call("get_home")).text).toMatch(/homie\.yaml:2.*allowed_hosts/);
  await waitFor("the error on standard error", () => mcp.output.stderr.includes("homie.yaml:2"));
});
