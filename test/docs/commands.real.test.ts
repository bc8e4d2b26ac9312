// Types the manual's commands into a shell, page by page, with a Homie running on the demo house.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { demoHome } from "@homie/simulator";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { httpClient, openClient } from "#test/support/mcp-client.js";
import { binPath, installation, servedHouse } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { COMMANDS, type Example, isShell } from "./commands.js";
import { whyCommandIsNotRun } from "./exceptions.js";
import { runInProcess } from "./in-process.js";
import { BLOCKS, filesOnPage, ROOT } from "./manual.js";

/** Nothing else is handed to a shell. */
const RUNNABLE = /^(\w+=\S+ )*(homie|homie-mcp|curl|cp) /;
/** These would listen on the network, or ask a registry. */
const LEAVES_LOOPBACK = /\bhomie (init|pack search|pack add (?!workout-coach ))/;
const NEEDS_TERMINAL = /^homie dashboard\b/;
const SERVES = /\bhomie (start|demo|sim)\b|^homie-mcp --http/;
const FOLLOWS = /^homie board tail|^curl -N/;
/** The README's `npx homie` goes through the bin. A process for each of the other pages' lines would take a minute. */
const IN_PROCESS = /^homie [^|&<>$]*$/;

const TO_RUN = COMMANDS.filter(({ line }) => !whyCommandIsNotRun(line));

async function startShell() {
  const house = await servedHouse(demoHome());
  const place = installation({ ...house.env, HOMIE_TOKEN: "the-manuals-owner-token" });
  const homie = await place.serve("homie", ["start"]);
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(place.folder, path)), { recursive: true });
    writeFileSync(join(place.folder, path), text);
  };
  write(".curlrc", 'fail-with-body\nsilent\nshow-error\nnoproxy = "*"\n');
  copyFileSync(join(ROOT, ".env.example"), join(place.folder, ".env.example"));
  for (const bin of ["homie", "homie-mcp"] as const) symlinkSync(binPath(bin), join(place.folder, bin));
  const env = { ...place.env, PATH: `${place.folder}:${process.env.PATH}`, HOME: place.folder, TOKEN: "" };

  /** Whatever address or port an example names, it reaches only this test's own servers. */
  const aimed = (text: string) =>
    text
      .replace(/(HA_URL=)?https?:\/\/[^/\s"']+/g, (_, isHouse) =>
        isHouse ? `HA_URL=${house.env.HA_URL}` : homie.url,
      )
      .replace(/--port \d+/, "--port 0");

  function start(typed: string) {
    const [program, ...args] = NEEDS_TERMINAL.test(typed)
      ? ["script", "--quiet", "--return", "--command", typed, "/dev/null"]
      : ["bash", "-c", typed];
    // A second server needs a state folder of its own.
    const own = SERVES.test(typed) && { HOMIE_STATE_DIR: join(place.folder, "second-state") };
    const child = spawn(program!, args, { cwd: place.folder, env: { ...env, ...own } });
    const run = { child, output: "", ended: once(child, "close") };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (run.output += chunk));
    onTestFinished(() => void child.kill("SIGKILL"));
    return run;
  }

  const post = (path: string, body: object) =>
    fetch(homie.url + path, {
      method: "POST",
      headers: { authorization: `Bearer ${homie.token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  const giveLuxATask = () => post("/tasks", { title: "Dust the lamps", assignee: "lux" });

  async function runUntil(typed: string, awaited: RegExp) {
    const run = start(typed);
    await waitFor(`${typed} to print ${awaited}`, async () => {
      expect(run.child.exitCode, `${typed}\n${run.output}`).toBeNull();
      if (FOLLOWS.test(typed)) await Promise.all([giveLuxATask(), delay(200)]);
      return awaited.test(run.output);
    });
    run.child.kill();
    await run.ended;
    return { code: 0, output: run.output };
  }

  async function execute(page: string, typed: string) {
    if (SERVES.test(typed)) return runUntil(typed, /is (ready|listening)/);
    if (FOLLOWS.test(typed)) return runUntil(typed, /Dust the lamps/);
    if (page !== "README.md" && IN_PROCESS.test(typed) && !NEEDS_TERMINAL.test(typed))
      return runInProcess(typed, place.folder, place.env);
    const run = start(typed);
    const [code] = await run.ended;
    return { code, output: run.output };
  }

  async function type({ page, line, output: shown }: Example) {
    const typed = aimed(line.replace(/^npx /, "").replace(/^node bin\/([\w-]+)\.js/, "$1"));
    expect(`${typed} `, "a command to run, or a reason in exceptions.ts").toMatch(RUNNABLE);
    expect(typed, "a reason in exceptions.ts").not.toMatch(LEAVES_LOOPBACK);
    const { code, output } = await execute(page, typed);
    expect.soft(code, `${page}: ${line}\n${output}`).toBe(0);
    if (shown) expect.soft(output.trim(), `${page}: ${line}`).toBe(shown);
    env.TOKEN = /Bearer ([\w-]+)/.exec(output)?.[1] ?? env.TOKEN;
  }

  async function typePage(page: string) {
    for (const [path, text] of Object.entries(filesOnPage(page))) write(path, text);
    for (const example of TO_RUN.filter((each) => each.page === page)) await type(example);
    await post("/requests", { text: "stop everything" });
  }

  // The switchboard's page imports the log of an earlier home.
  cpSync(join(place.stateDir, "switchboard"), join(place.folder, "old-state/switchboard"), {
    recursive: true,
  });
  return { place, homie, aimed, typePage };
}

it("the commands of every page work", async () => {
  const pages = new Set(TO_RUN.map(({ page }) => page));
  expect(pages).toContain("README.md");
  const { typePage } = await startShell();
  for (const page of pages) await typePage(page);
});

it("every app's settings in docs/mcp-clients.md connect a client", async () => {
  const page = "docs/mcp-clients.md";
  const { place, homie, aimed } = await startShell();

  function connect(language: string, text: string) {
    if (language === "text") return httpClient(aimed(text), homie.token);
    const settings = JSON.parse(text);
    const { url, headers, command, args } = (settings.mcpServers ?? settings.servers).homie;
    if (url) return httpClient(aimed(url), headers.Authorization.replace("Bearer TOKEN", homie.token));
    const paths = args.map((arg: string) =>
      arg.replace("/path/to/homie/", ROOT).replace("/path/to/homie", place.folder),
    );
    return openClient(new StdioClientTransport({ command, args: paths, env: place.env, stderr: "ignore" }));
  }

  const blocks = BLOCKS.filter(
    (block) => block.page === page && !isShell(block) && block.language !== "yaml",
  );
  expect(blocks).not.toEqual([]);
  for (const { language, text } of blocks) {
    const client = await connect(language, text);
    expect((await client.call("set_light", { light: "Bedroom", brightness: 30 })).isError, text).toBe(false);
  }
});
