import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { flat } from "#test/scenarios/flat.js";
import { startRegistry } from "#test/stand-ins/npm-registry.js";
import { installation, servedHouse } from "#test/support/processes.js";
import { experience, folderOf, READING } from "./rig.js";

const EXAMPLE = fileURLToPath(new URL("../../examples/workout-coach", import.meta.url));

it("adds a pack to a running Homie once it is agreed to, lists it, plays it and removes it", async () => {
  const homie = installation((await servedHouse(flat())).env);
  const json = async (...args: string[]) =>
    JSON.parse((await homie.run("homie", [...args, "--json"])).stdout);
  const [, unasked, tooNarrow] = await Promise.all([
    homie.serve("homie", ["start"]),
    homie.run("homie", ["pack", "add", "workout-coach"]),
    json("pack", "add", "workout-coach", "--allow", "light"),
  ]);
  expect(unasked).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Workout.*Coach.*plank.*May use +light/s),
  });
  expect(tooNarrow.error).toMatchObject({
    code: "not_agreed",
    message: expect.stringContaining("leaves out audio"),
  });

  const allow = /--allow (\S+)/.exec(unasked.stderr)![1];
  expect(await json("pack", "add", "workout-coach", "--allow", allow)).toMatchObject({ replaced: null });
  const [listed, said] = await Promise.all([json("pack", "list"), json("say", "Workout")]);
  expect([listed, said]).toMatchObject([{ packs: [{ name: "workout-coach" }] }, { outcome: "started" }]);
  expect((await homie.run("homie", ["pack", "remove", "Workout Coach"])).stdout).toMatch(
    /^Removed workout-coach\.\nWorkout in Living Room was stopped/,
  );
});

it("checks a pack for its author, and prints a search", async () => {
  const found = {
    name: "yoga",
    version: "2.0.0",
    keywords: ["homie-pack"],
    publisher: { username: "studio" },
  };
  const registry = await startRegistry([], { objects: [{ package: found, downloads: { weekly: 1200 } }] });
  const homie = installation(registry.env);
  folderOf({ ...READING, "experiences/b.yaml": experience("Game Day") }, join(homie.folder, "mine"));
  const [checked, searched] = await Promise.all([
    homie.run("homie", ["check", EXAMPLE, "mine"]),
    homie.run("homie", ["pack", "search"], { HOME: homie.folder }),
  ]);
  expect(checked).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/fine \(the pack workout-coach 1\.0\.0\)\.\n.*already starts Game Day/),
  });
  expect(searched.stdout).toContain("yoga 2.0.0  published by studio, 1,200 downloads a week");
});
