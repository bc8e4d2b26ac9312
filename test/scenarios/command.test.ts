import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { installation, servedHouse, takePort } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { flat } from "./flat.js";

it("with no HA_URL, starts the demo house, says so, and shows Good Morning live", async () => {
  const { code, stdout, stderr } = await installation({ HOMIE_SPEED: "150", FORCE_COLOR: "1" }).run("homie", [
    "start",
    "--or-demo",
    "--once",
  ]);
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(
    /282 entities[\s\S]*demo house[\s\S]*Phase: wake[\s\S]*Phase: transition[\s\S]*Phase: active[\s\S]*Bedroom Ceiling.*off → /,
  );
  for (const agent of ["Lux", "Melody", "Pixel"]) expect(stdout).toContain(agent);
  expect(new Set(stdout.match(/38;2;[\d;]+m█/g)).size).toBeGreaterThan(2);
});

it("runs on `homie sim`, and takes say, status, runs, stop and POST /requests", async () => {
  const homie = installation();
  writeFileSync(join(homie.folder, "home.json"), JSON.stringify(flat()));
  const sim = homie.start("homie", ["sim", "--home", "home.json", "--port", "0", "--json"]);
  const house = JSON.parse(await waitFor("the simulator", () => sim.output.stdout));
  writeFileSync(join(homie.folder, ".env"), `\ufeffHA_URL = "${house.url}/"\r\nha_token='demo'\r\n`);
  const { url, token } = await homie.serve("homie", ["start"]);
  const run = async (...args: string[]) => JSON.parse((await homie.run("homie", [...args, "--json"])).stdout);
  const post = (body: string, bearer = token) =>
    fetch(`${url}/requests`, { method: "POST", headers: { authorization: `Bearer ${bearer}` }, body });

  expect([
    (await post("{}", "wrong")).status,
    (await post("Good Morning")).status,
    (await post('{"text": ""}')).status,
    (await fetch(`${url}/state`)).status,
  ]).toEqual([401, 400, 400, 401]);
  expect(await homie.run("homie", ["say", "Good Morning", "--room", "Attic"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Attic.*Bedroom/),
  });
  const started = await run("say", "Good", "Morning");
  expect(started).toMatchObject({ outcome: "started", run: expect.stringMatching(/^run_/) });
  expect(await (await post('{"text": "Cozy Sunday", "room": "living room"}')).json()).toMatchObject({
    outcome: "started",
  });
  expect(await run("status")).toMatchObject({ experience: "cozy_sunday", runs: [{ id: started.run }, {}] });

  expect((await run("stop")).reply).toMatch(
    /Good Morning in Bedroom was stopped[\s\S]*Cozy Sunday in Living Room was stopped/,
  );
  expect(JSON.parse(readFileSync(join(homie.stateDir, "room-state.json"), "utf8")).runs).toEqual([]);
  expect((await homie.run("homie", ["runs", started.run])).stdout).toMatch(
    /Planned by the built-in brain[\s\S]*grey outside[\s\S]*Directed: "stop everything"/,
  );
});

describe("a wrong setting gets its cause and the next step, and no stack trace", () => {
  it.each([
    ["no address", async () => ({}), /HA_URL is not set/],
    [
      "a wrong token",
      async () => ({ ...(await servedHouse(flat())).env, HA_TOKEN: "wrong" }),
      /refused the token.*HA_TOKEN/,
    ],
    [
      "a closed port",
      async () =>
        takePort().then(
          async ({ port, release }) => (
            await release(), { HA_URL: `http://127.0.0.1:${port}`, HA_TOKEN: "demo" }
          ),
        ),
      /nothing is listening.*Check HA_URL/,
    ],
  ])("%s", async (_what, env, message) => {
    const { code, stderr } = await installation(await env()).run("homie", ["start"]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

it("previews a plan with no Homie running, and sends the home nothing", async () => {
  const { house, env } = await servedHouse(flat());
  const { code, stdout } = await installation(env).run("homie", ["preview", "Movie Mode"]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(
      /Movie Mode in Living Room[\s\S]*TV Backlight +▒[\s\S]*show curtains[\s\S]*Interval, on playback_pauses/,
    ),
  ]);
  expect(house.calls).toEqual([]);
});

it("checks the household's files, giving file, line and cause", async () => {
  const homie = installation({}, "experiences:\n  good_mornin: {}\n");
  mkdirSync(join(homie.folder, "experiences"));
  const file = (cue: string) =>
    `name: ${cue.length}\nintention: A test.\nphases:\n  - name: only\n    light:\n      cues:\n        - ${cue}\n`;
  writeFileSync(join(homie.folder, "experiences", "bad.yaml"), file("{ brightness: 500 }"));
  writeFileSync(join(homie.folder, "experiences", "good.yaml"), file("{ brightness: 50 }"));
  const { code, stdout } = await homie.run("homie", ["check"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /homie\.yaml: .*Did you mean "good_morning"[\s\S]*bad\.yaml:7: .*"500" is not a percentage[\s\S]*good\.yaml: fine/,
  );
});
