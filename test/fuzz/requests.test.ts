import { minutes, silentLogger } from "@homie/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startTestHomie } from "#test/support/test-homie.js";
import { expectFinite, expectPlainWords, runs } from "./fuzz.js";
import { awkward, mutated, phrase, soup } from "./generators.js";
import { directions, homeToTalkTo, orders, questions, scheduling, starts, storyLines } from "./sentences.js";

/** The state of the home carries over from one request to the next, so a failure is reported as found, unshrunk. */
async function talk(count: number, texts: fc.Arbitrary<string>, { movesDevices = true, opening = "" } = {}) {
  const errors: unknown[] = [];
  const logger = { ...silentLogger, error: (...logged: unknown[]) => void errors.push(logged) };
  const { say, house, clock, homie } = await startTestHomie({ home: homeToTalkTo, logger });
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(
    texts,
    fc.constantFrom(undefined, "Kitchen", "Bedroom"),
    async (text, room) => {
      if (opening && homie.book.active().length === 0) await say(opening, { room: "Kitchen" });
      const sentBefore = house.commands.length;
      const { outcome, reply, code } = await say(text, { room });
      await clock.advance(200);
      outcomes.add(outcome);
      expect(errors).toEqual([]);
      expect(code).not.toBe("internal");
      expect(reply).not.toBe("");
      expectPlainWords(reply, text);
      const sent = house.commands.slice(sentBefore);
      expectFinite(sent);
      expect(movesDevices ? [] : sent).toEqual([]);
      // Nobody has approved anything.
      expect(house.state("cover.garage")?.state).toBe("closed");
    },
  );
  await fc.assert(property, { ...runs(count), endOnFailure: true });
  await clock.advance(minutes(1));
  expect(errors).toEqual([]);
  return [...outcomes];
}

test("damaged orders are carried out or refused in plain words", async () => {
  expect(await talk(250, mutated(orders, 2))).toEqual(expect.arrayContaining(["done", "refused"]));
});

test("a question moves nothing", async () => {
  expect(
    await talk(
      150,
      mutated(questions, 1).map((text) => `${text}?`),
      { movesDevices: false },
    ),
  ).toContain("answered");
});

test("noise moves nothing, nor does an order that is denied or only reported", async () => {
  const noise = soup(fc.oneof(awkward, fc.string({ unit: "grapheme", minLength: 5 })));
  const talkOfOrders = phrase("don't|never|do not|yesterday she forgot to|why did you", orders);
  expect(await talk(200, fc.oneof(noise, talkOfOrders), { movesDevices: false })).toContain("refused");
});

test("damaged requests about schedules get a plain answer", async () => {
  expect(await talk(200, mutated(scheduling, 1))).toEqual(
    expect.arrayContaining(["done", "refused", "answered"]),
  );
});

test("runs take any mix of starts, directions and story", async () => {
  const texts = mutated(fc.oneof(starts, directions, directions, storyLines), 1);
  expect(await talk(100, texts, { opening: "Living Dungeon" })).toEqual(
    expect.arrayContaining(["started", "done"]),
  );
});
