// Says each phrase in a table's "Say" column to Kai, in the demo house.
import { demoHome } from "@homie/simulator";
import { expect, it } from "vitest";
import { startTestHomie } from "#test/support/test-homie.js";
import { PAGES } from "./manual.js";

interface Scene {
  /** Where the person is. */
  room?: string;
  /** What they said earlier. Each row then has a Homie to itself; other tables are said in order to one. */
  before?: string[];
  /** Of an order. A question must be `answered`. */
  outcome?: string;
}

/** By the heading above a table. */
const SCENES: Record<string, Scene> = {
  Experiences: { room: "Living Room", outcome: "started" },
  "Directing a run": { room: "Bedroom", before: ["Good Morning"] },
  "By asking": {
    room: "Bedroom",
    before: ["wake me at 6:45 every day", "skip tomorrow", "Cozy Sunday at 3 pm on Sundays"],
  },
};

const CONFIG = `
policy: { approvals: false }
experiences: { good_morning: { second_room: Kitchen } }
`;

const TALKS = PAGES.flatMap(({ path, tokens }) => {
  let heading = "";
  return tokens.flatMap((token) => {
    if (token.type === "heading") heading = token.text;
    const column = token.type === "table" ? token.header.findIndex(({ text }) => text === "Say") : -1;
    if (token.type !== "table" || column < 0) return [];
    const scene = SCENES[heading] ?? { room: "Bedroom" };
    const cells = token.rows.map((row) => row[column]!.text);
    return scene.before
      ? cells.map((cell) => ({ path, name: cell, cells: [cell], scene }))
      : [{ path, name: heading, cells, scene }];
  });
});

it("finds the tables", () => {
  expect(TALKS.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["docs/experiences.md", "docs/requests.md", "docs/schedules.md"]),
  );
});

it.for(TALKS)("$path: $name", async ({ cells, scene: { room, before = [], outcome = "done" } }) => {
  const phrases = cells.map((cell) => [...cell.matchAll(/"([^"]+)"/g)].map(([, phrase]) => phrase!));
  expect(phrases, "phrases in quotes, in every row").not.toContainEqual([]);
  const { say, clock } = await startTestHomie({ home: { ...demoHome(), expose: "all" }, config: CONFIG });
  for (const text of before) await say(text, { room });
  for (const text of phrases.flat()) {
    await clock.advance(2000);
    const reply = await say(text, { room });
    expect.soft(reply.outcome, `${text}: ${reply.reply}`).toBe(text.endsWith("?") ? "answered" : outcome);
  }
});
