import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { VERSION } from "@homie/mcp";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { SUPERVISOR_TOKEN, startSupervisor } from "#test/stand-ins/supervisor.js";
import { httpClient } from "#test/support/mcp-client.js";
import { installation } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { freeUrl, LAMP, smallHome } from "./small-home.js";

const addOnFile = (name: string) => fileURLToPath(new URL(`../../deploy/add-on/${name}`, import.meta.url));
const definition = parse(readFileSync(addOnFile("config.yaml"), "utf8"));

async function startAddOn(options: object, env: object = {}) {
  const { house } = await smallHome({ fetchMedia: false });
  const ingressUrl = await freeUrl();
  const supervisor = await startSupervisor(house, Number(new URL(ingressUrl).port));
  onTestFinished(() => supervisor.close());
  const homie = installation({}, 'server: {public_listen: "127.0.0.1:0"}');
  const optionsPath = join(homie.folder, "options.json");
  writeFileSync(optionsPath, JSON.stringify({ ...definition.options, search: "words", ...options }));
  const child = spawn(process.execPath, [addOnFile("start.js")], {
    cwd: homie.folder,
    env: {
      ...homie.env,
      SUPERVISOR_TOKEN,
      HOMIE_SUPERVISOR_URL: supervisor.url,
      HOMIE_ADD_ON_OPTIONS: optionsPath,
      HOMIE_INGRESS_FROM: "127.0.0.1",
      ...env,
    },
  });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
    ([stdout, stderr, [code]]) => ({ log: stdout + stderr, code }),
  );
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await ended;
  });
  return { house, child, ended, ingressUrl };
}

test("it reaches the home by the Supervisor's token, takes its options, and serves the dashboard to ingress", async () => {
  const ownerToken = "the-owner-token-from-the-options";
  const port = Number(new URL(await freeUrl()).port);
  const { house, child, ended, ingressUrl } = await startAddOn({ owner_token: ownerToken, port });
  const page = await waitFor("ingress", () => fetch(`${ingressUrl}/`).catch(() => undefined));
  const html = await page.text();

  expect(page.status).toBe(200);
  expect(page.headers.get("content-security-policy")).toContain("frame-ancestors 'self'");
  // Ingress puts the page under a prefix, so an absolute path would leave the add-on.
  const script = /<script[^>]* src="(\.\/[^"]+)"/.exec(html)![1]!;
  expect((await fetch(new URL(script, ingressUrl))).status).toBe(200);

  const mcp = await httpClient(`http://127.0.0.1:${port}/mcp`, ownerToken);
  await mcp.call("set_light", { light: "Bedside", brightness: 40 });
  expect(house.state(LAMP).state).toBe("on");

  // The public address is that of the Supervisor's primary interface.
  const { text: said } = await mcp.call("play_sound_effect", { speaker: "Nest", effect: "chimes" });
  const link = house.commands.find(({ service }) => service === "play_media")?.data.media_content_id;
  expect(link, said).toMatch(/^http:\/\/127\.0\.0\.1:4446\/media\//);

  child.kill("SIGTERM");
  const { code, log } = await ended;
  expect(code).toBe(0);
  for (const secret of [SUPERVISOR_TOKEN, ownerToken]) expect(log).not.toContain(secret);
});

test.each([
  ["", 'SUPERVISOR_TOKEN is not set, so this is not an add-on. Run "homie start" instead.\n'],
  ["stale", "Cannot ask the Supervisor for /addons/self/info: it answered 401. Restart the add-on.\n"],
])("with the token %j it says why it cannot start", async (token, log) => {
  const { ended } = await startAddOn({}, { SUPERVISOR_TOKEN: token });
  expect(await ended).toEqual({ code: 1, log });
});

test("its definition has Homie's version, and every option is read and explained", () => {
  const names = Object.keys(definition.schema).sort();
  const read = readFileSync(addOnFile("start.js"), "utf8").match(/(?<=\boptions\.)(?!json)\w+/g);
  expect(definition.version).toBe(VERSION);
  expect([...new Set(read)].sort()).toEqual(names);
  expect(
    Object.keys(parse(readFileSync(addOnFile("translations/en.yaml"), "utf8")).configuration).sort(),
  ).toEqual(names);
});
