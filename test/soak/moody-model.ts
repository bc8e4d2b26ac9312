import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { sleep } from "@homie/core";
import { blueDawn } from "#test/scenarios/scripted-team.js";
import { type Answer, startMessagesApi } from "#test/stand-ins/messages-api.js";
import { type FakeClock, settle } from "#test/support/fake-clock.js";

const OUTAGES = {
  overloaded: () => ({ status: 529 }),
  refusing: () => ({ status: 401 }),
  breaking: () => ({ breaks: true }),
  silent: () => new Promise<Answer>(() => {}),
};

export type Mood = "well" | keyof typeof OUTAGES;

/**
 * The Messages stand-in, which plans a Good Morning while it is well. It is on a real socket, so `pass` moves the fake
 * clock and holds it still while an answer is on its way.
 */
export async function startMoodyModel(clock: FakeClock) {
  const state = { mood: "well" as Mood, answered: 0, failed: 0 };
  const underWay = new Set<unknown>();
  let onRequest = (): void => {};
  const team = blueDawn();
  const api = await startMessagesApi((turn) => {
    api.turns.length = 0;
    state[state.mood === "well" ? "answered" : "failed"] += 1;
    if (state.mood === "silent") underWay.clear();
    return state.mood === "well" ? team(turn) : OUTAGES[state.mood]();
  });

  const requestOf = (message: unknown): unknown => (message as { request: unknown }).request;
  const ended = (message: unknown): void => void underWay.delete(requestOf(message));
  const channels = Object.entries({
    "undici:request:create": (message: unknown): void => {
      underWay.add(requestOf(message));
      onRequest();
    },
    "undici:request:trailers": ended,
    "undici:request:error": ended,
  });
  for (const [name, listener] of channels) subscribe(name, listener);

  return {
    state,
    env: api.env,
    async pass(ms: number): Promise<void> {
      let isOver = false;
      void sleep(clock, ms).then(() => {
        isOver = true;
        onRequest();
      });
      while (!isOver) {
        while (underWay.size > 0) await settle();
        await clock.until(new Promise<void>((resolve) => (onRequest = resolve)), ms + 1);
      }
    },
    async [Symbol.asyncDispose]() {
      for (const [name, listener] of channels) unsubscribe(name, listener);
      await api.close();
    },
  };
}

export type MoodyModel = Awaited<ReturnType<typeof startMoodyModel>>;
