import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openClient } from "#test/support/mcp-client.js";
import { waitFor } from "#test/support/wait-for.js";

const INSTALL_LIMIT_MS = 420_000;
const checkout = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "homie-install-"));
const clone = join(folder, "clone");
const [project, prefix] = [join(folder, "project"), join(folder, "global")];

// `npm run` puts the checkout's own tools on the path, and its folder in the environment.
const npmEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(local_)?prefix$|^NODE_ENV$/i.test(name)),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((path) => !path.includes("node_modules"))
    .join(delimiter),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};
const run = async (cwd: string, command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd, env: npmEnv })).stdout;

// The install from git builds from nothing, so this one can pack the build that is already here.
async function installTarball() {
  await run(checkout, "npm", "pack", "--pack-destination", project);
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  await run(project, "npm", "install", `./${tarball}`);
}

const installFromGit = () =>
  run(
    folder,
    "npm",
    "install",
    "--global",
    "--install-links",
    "--allow-git=all",
    "--prefix",
    prefix,
    `git+${pathToFileURL(clone).href}`,
  );

beforeAll(async () => {
  mkdirSync(project);
  await run(folder, "git", "clone", "--quiet", checkout, clone);
  await Promise.all([installTarball(), installFromGit()]);
}, INSTALL_LIMIT_MS);

afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));

describe.each([
  {
    from: "a tarball",
    bins: join(project, "node_modules", ".bin"),
    root: join(project, "node_modules", "homie"),
  },
  { from: "a git URL", bins: join(prefix, "bin"), root: join(prefix, "lib", "node_modules", "homie") },
])("installed from $from", ({ bins, root }) => {
  test("it has every data file, page, schema and licence, and no source or state", async () => {
    const tracked = (await run(clone, "git", "ls-files")).split("\n");
    const wanted = tracked.filter((path) =>
      /^(packages\/[^/]+\/data|docs|bin)\/|\.schema\.json$|^LICENSE$/.test(path),
    );
    const installed = (path: string) =>
      join(root, path.replace(/^packages\/(homie-)?/, "node_modules/@homie/"));
    const built = ["screen.html", "dashboard.html", "poster.js"].map((name) => `packages/web/dist/${name}`);
    const all = [...wanted, ...built, "dist/LICENCES.txt", "deploy/add-on/start.js", "deploy/homie.service"];
    expect(all.filter((path) => !existsSync(installed(path)))).toEqual([]);

    const fonts = readdirSync(installed("packages/web/dist/assets")).filter((name) =>
      name.endsWith(".woff2"),
    );
    expect(fonts).not.toEqual([]);
    for (const family of new Set(fonts.map((name) => name.split("-")[0])))
      expect(readFileSync(installed(`packages/web/data/licences/${family}.txt`), "utf8")).toContain(
        "Open Font License",
      );
    const unwanted = ["packages/core/src", "test", "state/README.md"];
    expect(unwanted.filter((path) => existsSync(installed(path)))).toEqual([]);
  });

  test("it adds Workout Coach by its short name", async () => {
    const home = mkdtempSync(join(folder, "user-"));
    const args = ["pack", "add", "workout-coach", "--allow", "light,audio,display,climate,haptics"];
    const env = { PATH: dirname(process.execPath), HOME: home };
    const { stdout } = await promisify(execFile)(join(bins, "homie"), args, { cwd: home, env });
    expect(stdout).toMatch(/Homie's examples.*Added workout-coach/s);
  });

  test("it plays the demo, serves the dashboard, and answers an MCP client", async () => {
    const home = mkdtempSync(join(folder, "user-"));
    const env = { PATH: dirname(process.execPath), HOME: home, HOMIE_PORT: "0", HOMIE_SEARCH: "words" };
    const demo = spawn(join(bins, "homie"), ["demo", "--json"], {
      cwd: home,
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const ended = once(demo, "close");
    onTestFinished(async () => {
      demo.kill("SIGTERM");
      await ended;
    });
    const lines: ReturnType<typeof JSON.parse>[] = [];
    createInterface({ input: demo.stdout }).on("line", (line) => lines.push(JSON.parse(line)));
    const ready = await waitFor("the demo", () => lines.find(({ type }) => type === "ready"));
    expect(ready.state_dir.startsWith(home)).toBe(true);

    const pageUrl = `${ready.url}/dashboard/`;
    const page = await fetch(pageUrl);
    const assets = [...(await page.text()).matchAll(/(?:src|href)="(\.\/assets\/[^"]+)"/g)];
    expect(page.status).toBe(200);
    expect(assets).not.toEqual([]);
    for (const [, path] of assets) expect((await fetch(new URL(path!, pageUrl))).status, path).toBe(200);

    const roomState = () => JSON.parse(readFileSync(join(ready.state_dir, "room-state.json"), "utf8"));
    await expect
      .poll(roomState, { timeout: 60_000 })
      .toMatchObject({ experience: "good_morning", room: { audio: { playing: true } } });

    const command = join(bins, "homie-mcp");
    const mcp = await openClient(
      new StdioClientTransport({
        command,
        cwd: home,
        env: { ...env, HOMIE_STATE_DIR: ready.state_dir },
        stderr: "ignore",
      }),
    );
    const { data } = await mcp.call("set_light", { light: "Office", brightness: 40 });
    expect(data.devices).toContainEqual(expect.objectContaining({ status: "done" }));
    expect(
      (await mcp.call("find_tools", { query: "open the bedroom blind" })).data.tools[0].entity_id,
    ).toMatch(/^cover\./);
  });
});
