import { expect, test } from "vitest";
import { installation, servedHouse } from "#test/support/processes.js";
import { SMALL_HOME } from "./schedules-rig.js";

test("schedules made by command and by route outlast kill -9", async () => {
  const homie = installation((await servedHouse(SMALL_HOME)).env);
  const first = await homie.serve("homie", ["start"]);
  const schedule = (...args: string[]) => homie.run("homie", ["schedule", ...args]);
  const post = async ({ url, token }: typeof first, path: string, body: object) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(`${url}/schedules${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, ...((await response.json()) as object) };
  };

  const added = await schedule(
    "add",
    "Cozy",
    "Sunday",
    "--at",
    "sunset - 30 min",
    "--days",
    "sat,sun",
    "--name",
    "Weekend",
  );
  expect(added.stdout).toContain("Cozy Sunday in Living Room, 30 min before sunset at weekends");
  expect(await post(first, "", { text: "wake me at 6:45 on weekdays" })).toMatchObject({
    status: 201,
    schedules: [{ wake_up: true }],
  });
  expect(await post(first, "/weekend/pause", {})).toMatchObject({ paused: true, next: null });
  for (const [body, code] of [
    [{ text: "Cozy Sunday at 8 every day" }, "ambiguous"],
    [{ text: "Cozy Sunday" }, "invalid_input"],
    [{ say: "flibber the jib", at: "07:00" }, "not_understood"],
    [{ say: "Good Morning", at: "07:00", date: "2020-01-01" }, "invalid_time"],
  ] as const)
    expect(await post(first, "", body)).toMatchObject({ status: 400, error: { code } });
  first.child.kill("SIGKILL");
  await first.ended;

  const second = await homie.serve("homie", ["start"]);
  expect(JSON.parse((await schedule("list", "--json")).stdout).schedules).toMatchObject([
    { wake_up: true },
    { name: "Weekend", paused: true },
  ]);
  expect((await schedule("delete", "Weekend")).stdout).toMatch(/^Deleted: Cozy Sunday/);
  expect(await post(second, "/weekend/skip", {})).toMatchObject({ status: 404 });
});
