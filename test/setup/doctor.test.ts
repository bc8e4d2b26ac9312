import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startDiscord } from "#test/stand-ins/discord.js";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { installation, takePort } from "#test/support/processes.js";
import { freeUrl, smallHome } from "./small-home.js";

/** Each check's findings as `status: text` lines. */
async function doctor(homie: ReturnType<typeof installation>, env = {}) {
  const { code, stdout } = await homie.run("homie", ["doctor", "--json"], env);
  const { ok, findings } = JSON.parse(stdout);
  const said: Record<string, string> = {};
  for (const { check, status, text } of findings) said[check] = `${said[check] ?? ""}${status}: ${text}\n`;
  return { code, ok, said, stdout };
}

test("a sound set-up passes, stopped or running, and each experience says what it lacks", async () => {
  const { house, env } = await smallHome();
  const claude = await startMessagesApi(() => ({ text: "Hi" }));
  onTestFinished(claude.close);
  const homie = installation({ ...env, HOMIE_PUBLIC_URL: await freeUrl() });

  const stopped = await doctor(homie, claude.env);
  expect(stopped, stopped.stdout).toMatchObject({ code: 0, ok: true });
  expect(stopped.said.port).toContain("Homie is not running");
  expect(stopped.said.claude).toContain("ok: Claude answers");
  expect(stopped.said.public_url).toContain("warning: Only this machine can reach");
  expect(stopped.said.experiences).toMatch(
    /Good Morning in Bedroom: Bedroom has no screen.*experiences\.good_morning/,
  );
  expect(stopped.said.experiences).toMatch(/Game Day in Bedroom:.*context\.score_sensor/);

  const { url } = await homie.serve("homie", ["start"]);
  const running = await doctor(homie);
  expect(running, running.stdout).toMatchObject({ code: 0, ok: true });
  expect(running.said.port).toContain(`Homie is running at ${url}`);
  expect(running.said.state).toContain("its store is sound");
  expect(running.said.public_url).toContain("warning: Only this machine can reach");
  expect(house.commands).toEqual([]);
});

test("every problem is found in one go, each with its next step and no secret", async () => {
  const { env } = await smallHome();
  const [claude, discord] = [await startMessagesApi(() => ({})), await startDiscord()];
  for (const standIn of [claude, discord]) onTestFinished(() => standIn.close());
  const homie = installation(
    {
      ...env,
      ...claude.env,
      ...discord.env,
      HA_TOKEN: "demo-user",
      ANTHROPIC_API_KEY: "a-wrong-secret",
      DISCORD_TOKEN: "a-wrong-secret",
      HOMIE_PORT: String((await takePort()).port),
      HOMIE_PUBLIC_URL: await freeUrl(),
      HOMIE_SEARCH: "semantic",
      HF_ENDPOINT: await freeUrl(),
    },
    `context: {calendars: calendar.famly}
policy: {deny: {rooms: [Nursery]}}
default_rooms: {guest: Attic}
server: {public_listen: "127.0.0.1:0"}`,
  );
  for (const folder of ["experiences", "state"]) mkdirSync(join(homie.folder, folder));
  writeFileSync(join(homie.folder, "experiences", "party.yaml"), "name: [");
  writeFileSync(join(homie.stateDir, "homie.db"), "not a database ".repeat(20));
  writeFileSync(join(homie.folder, ".env"), "", { mode: 0o644 });

  const { code, ok, said, stdout } = await doctor(homie);
  expect({ code, ok }).toEqual({ code: 1, ok: false });
  expect(said).toMatchObject({
    files: expect.stringMatching(/warning: .*chmod 600.*problem: .*party\.yaml:1/s),
    home_assistant: expect.stringContaining("ok: Connected"),
    token: expect.stringContaining("warning: The token is not an administrator's"),
    names: expect.stringMatching(/"Nursery".*calendar\.famly.*Did you mean.*default_rooms\.guest/s),
    state: expect.stringMatching(
      /problem: The store at .*homie\.db is damaged: file is not a database\. .*move it away/,
    ),
    port: expect.stringMatching(/problem: .*another program has that port\. Change HOMIE_PORT/),
    public_url: expect.stringMatching(/problem: .*does not lead to Homie/),
    search: expect.stringMatching(/warning: Cannot download the search model/),
    claude: expect.stringMatching(/problem: .*key was refused/),
    discord: expect.stringMatching(/problem: Discord refused the token/),
  });
  expect(stdout).not.toContain("a-wrong-secret");
});

test("a broken homie.yaml and an absent Home Assistant do not stop the other checks", async () => {
  const homie = installation({ HA_URL: await freeUrl(), HA_TOKEN: "demo" }, "contxt: {}");
  const { code, stdout, stderr } = await homie.run("homie", ["doctor"]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: "" });
  expect(stdout).toMatch(/✗ .*homie\.yaml:1: .*contxt/);
  expect(stdout).toMatch(/✗ Cannot reach Home Assistant.*nothing is listening/);
  expect(stdout).toMatch(/✓ State will be kept.*Found 2 problems and 1 warning\./s);
});

test("with nothing set up, it points to homie init", async () => {
  const { code, said } = await doctor(installation());
  expect(code).toBe(1);
  expect(said.home_assistant).toContain('Run "homie init"');
});
