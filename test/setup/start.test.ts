import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installation, takePort } from "#test/support/processes.js";
import { waitFor } from "#test/support/wait-for.js";
import { LAMP, smallHome } from "./small-home.js";

test("a second start is refused, and SIGTERM ends the first cleanly and keeps its run", async () => {
  const { house, env } = await smallHome();
  const homie = installation(env);
  const first = await homie.serve("homie", ["start"]);

  const second = await homie.run("homie", ["start"]);
  expect(second.code).toBe(1);
  expect(second.stderr).toMatch(new RegExp(`^Homie is already running.*${first.url}.*HOMIE_STATE_DIR.*\n$`));

  const ask = (url: string, path: string, body?: object) =>
    fetch(url + path, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${first.token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    }).then((response) => response.json());
  const { outcome, run } = await ask(first.url, "/requests", { text: "Good Morning" });
  expect(outcome).toBe("started");
  await waitFor("the lamp", () => house.state(LAMP).state === "on");
  first.child.kill("SIGTERM");
  expect((await first.ended).code).toBe(0);
  expect(existsSync(join(homie.stateDir, "owner.json"))).toBe(false);

  const { url } = await homie.serve("homie", ["start"]);
  await expect.poll(() => ask(url, "/state"), { timeout: 20_000 }).toMatchObject({ run, status: "playing" });
});

test("a taken port is one line with the next step", async () => {
  const { port } = await takePort();
  const homie = installation({ ...(await smallHome()).env, HOMIE_PORT: String(port) });
  expect(await homie.run("homie", ["start"])).toEqual({
    code: 1,
    stdout: "",
    stderr: `Cannot listen on 127.0.0.1:${port}: another program has that port. Change HOMIE_PORT or HOMIE_HOST.\n`,
  });
});
