import type { HomeFile } from "@homie/simulator";
import { inject } from "vitest";
import type { Address } from "./process.js";
import { RealHomeAssistant } from "./real-home-assistant.js";

let shared: RealHomeAssistant | undefined;

/** Loads the home into the Home Assistant that all test files share. Await it in a test or a hook. */
export async function useRealHome(home: HomeFile): Promise<RealHomeAssistant> {
  if (!shared) {
    const response = await fetch(inject("homeAssistantLauncher"));
    if (!response.ok) throw new Error(await response.text());
    shared = new RealHomeAssistant((await response.json()) as Address);
  }
  const real = shared;
  await real.loadHome(home).catch((error: Error) => {
    throw new Error(`${error.message}\n${real.log().slice(-4000)}`);
  });
  return real;
}
