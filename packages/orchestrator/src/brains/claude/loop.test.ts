import { Store } from "@homie/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { type Answer, MODEL_KEY, startMessagesApi } from "#test/stand-ins/messages-api.js";
import { fakeClock } from "#test/support/fake-clock.js";
import { homieConfig } from "../../config.js";
import { Budget, nothingSpent } from "./budget.js";
import { type Loop, runLoop } from "./loop.js";
import { Model } from "./model.js";

const DONE: Answer = { text: "Done." };

/** Runs the loop to its end against these answers, of which the last repeats. Retries wait on the fake clock. */
async function talk(answers: Answer[], more: Partial<Loop> = {}) {
  const api = await startMessagesApi(() => answers[api.turns.length - 1] ?? answers.at(-1)!);
  const store = new Store(":memory:");
  onTestFinished(() => api.close().then(() => store.close()));
  const clock = fakeClock();
  const waitsMs: number[] = [];
  const model = new Model({
    apiKey: MODEL_KEY,
    baseUrl: api.url,
    budget: new Budget(store, homieConfig.parse({}).model, () => "today"),
    clock: {
      now: () => clock.now(),
      elapsed: () => clock.elapsed(),
      after(ms, work) {
        waitsMs.push(ms);
        queueMicrotask(() => void clock.advance(ms));
        return clock.after(ms, work);
      },
    },
  });
  const spending = nothingSpent();
  const said = await runLoop({
    model,
    modelName: "claude-sonnet-5-6",
    system: "You are Lux.",
    opening: "Light the room.",
    tools: [{ name: "look", description: "Looks.", inputSchema: {}, run: async () => ({ text: "Dark." }) }],
    maxTurns: 4,
    spending,
    signal: new AbortController().signal,
    note: () => undefined,
    ...more,
  }).catch((error: Error) => error.message);
  expect(api.refused).toEqual([]);
  return { said, waitsMs, spending, turns: api.turns };
}

describe("a model that thinks", () => {
  it("has room for a long thought and its answer, and gets the thought back as it was", async () => {
    const { said, turns } = await talk([{ thinks: 6000, calls: [["look", {}]] }, DONE]);
    expect(said).toBe("Done.");
    expect(turns[1].request.messages[1].content[0]).toEqual({
      type: "thinking",
      thinking: "",
      signature: "signature_1",
    });
  });

  it("is told how hard to think only if that was chosen", async () => {
    expect((await talk([DONE])).turns[0].request.output_config).toBeUndefined();
    expect((await talk([DONE], { effort: "low" })).turns[0].request.output_config).toEqual({ effort: "low" });
  });

  it("can be corrected after a turn in which it only thought", async () => {
    const objections = ["the lamp is still off"];
    const { said } = await talk([{ thinks: 50 }, DONE], { review: () => objections.pop() });
    expect(said).toBe("Done.");
  });
});

it("sends text that was cut inside an emoji", async () => {
  const { said, turns } = await talk([DONE], { opening: `\\ud83c 🎂 ${"🎂".slice(0, 1)}` });
  expect([said, turns[0].opening]).toEqual(["Done.", "\\ud83c 🎂 \ufffd"]);
});

it.each<[string, Answer, number[], RegExp]>([
  ["a wait in seconds", { status: 429, headers: { "retry-after": "2" } }, [2000, 2000], /rate limited/],
  [
    "a wait in milliseconds",
    { status: 529, headers: { "retry-after-ms": "1500" } },
    [1500, 1500],
    /overloaded/,
  ],
  [
    "a wait until a date",
    { status: 503, headers: { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" } },
    [],
    /503/,
  ],
  ["a word not to try again", { status: 500, headers: { "x-should-retry": "false" } }, [], /500/],
  ["a conflict", { status: 409 }, [500, 1000], /409/],
  ["a spending limit", { status: 429, code: "enforced_spend_limit_reached" }, [], /spending limit/],
  ["a bad request", { status: 400 }, [], /^it answered 400: As scripted$/],
  ["overload in mid-stream", { failsWith: "overloaded_error" }, [500, 1000], /overloaded$/],
  ["a refusal in mid-stream", { failsWith: "invalid_request_error" }, [], /^it answered: As scripted$/],
])("tries again only as the service allows, after %s", async (_what, answer, expectedMs, told) => {
  const { said, waitsMs } = await talk([answer]);
  expect(waitsMs).toEqual(expectedMs);
  expect(said).toMatch(told);
});

it("counts the tokens of an answer that failed part-way, as they are billed", async () => {
  const { spending } = await talk([{ failsWith: "api_error" }]);
  expect(spending.calls).toBe(3);
  expect(spending.input).toBeGreaterThan(100);
});
