import { expect, it, onTestFinished } from "vitest";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { startHome } from "./home.js";

it("with a key, leaves to Claude only what it does not understand with certainty", async () => {
  const api = await startMessagesApi(() => ({ text: "I changed nothing." }));
  onTestFinished(api.close);
  const { say, ask, touched } = await startHome({ env: api.env });
  expect((await say("turn on the fan")).outcome).toBe("done");
  expect((await say("is the garage open?")).outcome).toBe("answered");
  expect(api.turns).toEqual([]);
  for (const text of ["turn on the garage fan", "should I water the garden before my calendar fills up?"]) {
    await ask(text);
    expect(api.turns.at(-1)?.opening).toContain(text);
  }
  expect(touched()).toEqual(["fan.office"]);
});
