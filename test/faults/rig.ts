import { join } from "node:path";
import { minutes, Store, silentLogger } from "@homie/core";
import { onTestFinished } from "vitest";
import { flat } from "#test/scenarios/flat.js";
import { CLOUDY_MONDAY, fakeClock } from "#test/support/fake-clock.js";
import { tempDir } from "#test/support/temp-dir.js";
import { startTestHomie, type TestHomieOptions } from "#test/support/test-homie.js";

export const LAMP = "light.bedside";
const WAKE_UP = 'schedules: [{ say: Good Morning, room: Bedroom, at: "07:00" }]';

export function openStore(stateDir: string): Store {
  const store = new Store(join(stateDir, "homie.db"), { thorough: true });
  onTestFinished(() => store.close());
  return store;
}

/** Homie with its store on disk, a minute before a wake-up. */
export async function beforeWakeUp({
  stateDir = tempDir(),
  ...options
}: TestHomieOptions & { stateDir?: string } = {}) {
  const logged = { warnings: [] as string[], errors: [] as string[] };
  const test = await startTestHomie({
    home: flat(),
    config: WAKE_UP,
    clock: fakeClock(CLOUDY_MONDAY - minutes(1)),
    ...options,
    store: options.store ?? openStore(stateDir),
    env: { HOMIE_STATE_DIR: stateDir, ...options.env },
    logger: {
      ...silentLogger,
      warn: (line) => void logged.warnings.push(line),
      error: (line) => void logged.errors.push(line),
    },
  });
  return {
    ...test,
    ...logged,
    stateDir,
    /** What the owner was sent through Home Assistant. */
    pushed: () =>
      test.house.calls.flatMap(({ domain, data }) =>
        domain === "persistent_notification" ? String(data.message).replaceAll("\\", "") : [],
      ),
    /** Stops this Homie, and gives the options for another on the same house and folder. */
    async stop(env: Record<string, string> = {}) {
      await test.close();
      test.store.close();
      const { clock, house } = test;
      return { clock, house, stateDir, config: options.config ?? WAKE_UP, env };
    },
  };
}

/** SQLite may not add a page from now on. Gives the way to lift that. */
export function fillDisk(store: Store): () => void {
  store.run("PRAGMA max_page_count = 1");
  return () => void store.run("PRAGMA max_page_count = 1000000");
}
