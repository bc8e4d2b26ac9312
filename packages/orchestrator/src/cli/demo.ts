import { HomieError, OWNER, parseYaml, sleep, systemClock } from "@homie/core";
import { readConfig, stopSignal } from "@homie/mcp";
import { demoHome, House } from "@homie/simulator";
import { type HomieConfig, homieConfig } from "../config.js";
import type { Homie } from "../homie.js";
import type { HomieSettings } from "../settings.js";
import { serve } from "./serve.js";
import { currentSettings, demoStateDir } from "./setting.js";
import { bold, type JsonFlag } from "./terminal.js";

const DEMO_SPEED = 20;
const OPENING_PAUSE_MS = 100;
const DEMO_CONFIG = "experiences: { good_morning: { second_room: Kitchen } }";

export interface DemoFlags extends JsonFlag {
  once?: boolean;
  orDemo?: boolean;
}

/** The demo house in this process. With a real home set up, its `homie.yaml` and its Discord bot are left to it. */
export function demoSetting(real: HomieSettings): {
  house: House;
  settings: HomieSettings;
  config: HomieConfig;
} {
  const own = real.haUrl ? undefined : readConfig(real, homieConfig);
  const demo = parseYaml(DEMO_CONFIG, homieConfig, "the demo");
  return {
    house: new House({ home: demoHome(), clock: systemClock, fetchMedia: true }),
    settings: {
      ...real,
      haUrl: "http://demo.invalid",
      haToken: "demo",
      publicUrl: undefined,
      stateDir: demoStateDir(real),
      discordToken: own && real.discordToken,
    },
    config: own ? { ...own, experiences: { ...demo.experiences, ...own.experiences } } : demo,
  };
}

/** Each demo has a fresh house, so what an earlier one left playing means nothing. */
async function clear({ book, controls, bridge }: Homie): Promise<void> {
  await Promise.all(book.active().map((run) => controls.end(run, "stopped")));
  bridge.timeline.cancel(bridge.timeline.cues().map((cue) => cue.id));
}

export async function demo(flags: DemoFlags): Promise<void> {
  const real = currentSettings();
  const { house, settings, config } = demoSetting(real);
  const say = (text: string): void => (flags.json ? console.error(text) : console.log(text));
  const over = new AbortController();
  let running: Homie | undefined;
  const finish = (): void => void Promise.resolve(running && clear(running)).finally(() => over.abort());
  stopSignal().addEventListener("abort", finish);

  async function onReady(homie: Homie): Promise<void> {
    running = homie;
    say(
      bold(
        real.haUrl
          ? "This is the demo house, a simulation. Your own home is not touched."
          : "No HA_URL is set, so this is the demo house, a simulation. To use your own home, run: npx homie init",
      ),
    );
    await clear(homie);
    // The first request loads and compiles much, and would hold up whoever is already waiting on /health.
    await sleep(systemClock, OPENING_PAUSE_MS);
    if (over.signal.aborted) return;
    const { outcome, reply, run } = await homie.kai.handle({
      text: "Good Morning",
      caller: OWNER,
      sender: { id: OWNER.name },
      speed: real.speed ?? DEMO_SPEED,
    });
    if (outcome !== "started") throw new HomieError("demo_failed", reply);
    const stopListening = homie.book.events.on((event) => {
      if (event.run.id !== run || (event.type !== "settled" && event.type !== "ended")) return;
      stopListening();
      if (flags.once) finish();
      else say('Homie is still running. In another terminal, try: npx homie say "Cozy Sunday"');
    });
  }

  try {
    await serve({
      ...flags,
      settings,
      config,
      signal: over.signal,
      openSocket: () => house.connect(),
      demoHouse: house,
      onReady,
    });
  } finally {
    house.close();
  }
}
