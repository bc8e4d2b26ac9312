import { type Caller, OWNER } from "@homie/core";
import { expect, it } from "vitest";
import { serveDashboard } from "#test/dashboard/rig.js";
import { flat } from "#test/scenarios/flat.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { eveningsOn, person, READING_FILES, startEvenings } from "./evenings.js";

const [ANA, BEN] = [person("ana"), person("ben")];

it("in words, each person hears and forgets their own", async () => {
  const test = await startEvenings();
  await test.thrice({ text: "Movie Mode", does: ["dimmer"] });
  await test.evening({ does: ["louder"] });
  await test.evening({ text: "Movie Mode", caller: BEN, does: ["brighter"] });
  expect((await test.say("What have you learnt about Movie Mode?")).reply).toBe(
    "Movie Mode in Living Room. Every day: brightness 70% of usual.",
  );
  expect(await test.say("forget what you learnt about Game Day")).toMatchObject({
    outcome: "refused",
    code: "not_found",
  });
  expect(await test.say("Kai, forget what you've learned about Movie Mode.")).toMatchObject({
    outcome: "done",
    reply: "Forgotten: Movie Mode in Living Room.",
  });
  const kept = () => test.learnt().habits.map((habit) => `${habit.person} ${habit.title}`);
  expect(kept()).toEqual(["ben Movie Mode", "owner Reading"]);
  expect((await test.evening({ text: "Movie Mode" })).reply).not.toContain("You dimmed");
  expect((await test.say("forget everything you know", { overheard: true })).code).toBe("not_understood");
  await test.say("forget everything you have learnt");
  expect(kept()).toEqual(["ben Movie Mode"]);
});

it("a run that is playing does not bring back what was forgotten", async () => {
  const test = await startEvenings();
  await test.thrice({ does: ["dimmer"] });
  await test.evening({ does: ["forget what you learnt about the living room", "quieter", test.dim(10)] });
  expect(test.store.all("SELECT 1 FROM lessons")).toEqual([]);
});

it("a token sees and forgets only its own, and the owner's everyone's", async () => {
  const served = await serveDashboard({ home: flat(), files: READING_FILES });
  const test = eveningsOn(served);
  for (const caller of [ANA, BEN, OWNER]) await test.evening({ caller, does: ["dimmer"] });
  const client =
    (caller: Caller, token = test.tokens.issue(caller)) =>
    async (body?: unknown) => {
      const response = await fetch(`${served.url}/learning${body ? "/forget" : ""}`, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        body: body ? JSON.stringify(body) : undefined,
      });
      return { status: response.status, ...((await response.json()) as object) };
    };
  const [ana, ben, owner] = [
    client(ANA),
    client({ ...BEN, scope: { readOnly: true } }),
    client(OWNER, "owner-token"),
  ];
  expect(await ana()).toMatchObject({ keptDays: 90, habits: [{ person: "ana" }] });
  expect(await ana({ person: "ben" })).toMatchObject({ status: 404 });
  expect(await ben({ all: true })).toMatchObject({ status: 403 });
  for (const body of [{}, { room: "" }, { all: false }, { experiense: "Reading" }])
    expect(await owner(body)).toMatchObject({ status: 400 });
  expect(await ana({ all: true })).toMatchObject({ habits: 1 });
  expect(await owner()).toMatchObject({ habits: [{ person: "ben" }, { person: "owner" }] });
  expect(await owner({ person: "Ben", room: "living room" })).toMatchObject({ habits: 1 });

  expect((await served.send("learning")).status).toBe(401);
  const page = await served.signIn();
  expect(JSON.parse(await page.get("learning")).habits).toMatchObject([{ person: "owner" }]);
  expect(await page.post("learning/forget", { all: true })).toMatchObject({ outcome: "done" });
  expect(await owner()).toMatchObject({ habits: [] });
});

it("homie memory shows it, and forgets it", async () => {
  const homie = installation((await servedHouse(flat())).env);
  const { url, token } = await homie.serve("homie", ["start"]);
  const memory = (...args: string[]) => homie.run("homie", ["memory", ...args]);
  for (let time = 0; time < 3; time += 1)
    for (const text of ["Movie Mode", "dimmer", "stop"])
      await fetch(`${url}/requests`, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        body: JSON.stringify({ text, room: "Living Room" }),
      });
  expect((await memory()).stdout).toContain(
    "Movie Mode in Living Room, for owner (3 of 3 runs corrected)\n  Every day: brightness 70% of usual",
  );
  expect((await memory("forget")).stderr).toContain("Say what to forget");
  expect(JSON.parse((await memory("forget", "movie", "mode", "--json")).stdout)).toMatchObject({ habits: 1 });
  expect(JSON.parse((await memory("--json")).stdout)).toMatchObject({ enabled: true, habits: [] });
});
