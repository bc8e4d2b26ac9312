import { once } from "node:events";
import { type ClientRequest, get } from "node:http";
import { text } from "node:stream/consumers";
import type { HomeFile } from "@homie/simulator";
import { inject } from "vitest";
import type { Address } from "./process.js";
import { RealHomeAssistant } from "./real-home-assistant.js";

let shared: RealHomeAssistant | undefined;
/** The open request is this file's turn. */
let turn: ClientRequest | undefined;

/** Loads the home into the Home Assistant that all test files share. Await it in a test or a hook. */
export async function useRealHome(home: HomeFile): Promise<RealHomeAssistant> {
  if (!shared) {
    turn = get(inject("homeAssistantLauncher"), { agent: false });
    const [response] = await once(turn, "response");
    if (response.statusCode !== 200) throw new Error(await text(response));
    response.on("error", () => {}).socket.unref();
    shared = new RealHomeAssistant(JSON.parse(response.headers.address) as Address);
  }
  const real = shared;
  await real.loadHome(home).catch((error: Error) => {
    throw new Error(`${error.message}\n${real.log().slice(-4000)}`);
  });
  return real;
}

export async function endTurnAtRealHome(): Promise<void> {
  const used = shared;
  shared = undefined;
  try {
    await used?.stop();
  } finally {
    turn?.on("error", () => {}).destroy();
  }
}
