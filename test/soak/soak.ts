import { getEventListeners } from "node:events";
import { join } from "node:path";
import { parseLocalTime } from "@homie/core";
import { layGround } from "#test/support/bridge-rig.js";
import { MORNINGS, restOfDay, wakeUp } from "./day.js";
import { dozingClock } from "./dozing-clock.js";
import { countListeners, countRows, logBytes, readHistory, storeBytes } from "./gauges.js";
import { HOME, Household, TIME_ZONE } from "./household.js";
import { startMoodyModel } from "./moody-model.js";

export interface SoakOptions {
  /** A date. The clocks go forward on 2027-03-28. */
  from: string;
  days: number;
  /** After these, Homie is not restarted. */
  daysWithRestarts: number;
  /** More of homie.yaml. */
  config: string;
  /** The clock never dozes, which takes several times as long. */
  everyTick?: boolean;
  heap?: () => Heap;
}

export interface Heap {
  bytes: number;
  /** The part that is compiled code, which grows as V8 optimises more of the program. */
  codeBytes: number;
}

/** Taken at 04:00, when nothing plays. */
export interface Reading {
  heap: Heap | undefined;
  storeBytes: number;
  logBytes: number;
  rows: Record<string, number>;
  timers: number;
  /** Compare it only between readings with no restart between them. */
  listeners: number;
}

/** Days in the life of the whole of Homie, on the simulator, a fake clock and a store on disk. */
export async function soak(options: SoakOptions) {
  const clock = dozingClock(parseLocalTime(`${options.from}T04:00`, TIME_ZONE));
  using feeds = countListeners();
  await using model = await startMoodyModel(clock);
  const { house, folder, clear } = layGround({ home: HOME, clock }, { fetchesMedia: true });
  const stateDir = join(folder, "state");
  const timersOfHouse = clock.pendingTimers();
  const home = new Household({ clock, house, model, stateDir, ...options });
  const steady = MORNINGS.filter((morning) => !morning.restartsHomie);
  const readings: Reading[] = [];
  const missed: string[] = [];
  try {
    await home.start();
    for (let day = 0; day < options.days; day++) {
      const mornings = day < options.daysWithRestarts ? MORNINGS : steady;
      const fault = await wakeUp(home, mornings[day % mornings.length]);
      if (fault) missed.push(`Day ${day + 1}, ${fault}`);
      await restOfDay(home, day);
      // The simulator's record of calls is not Homie's memory.
      house.calls.length = house.commands.length = 0;
      const { store, homie } = home.rig;
      readings.push({
        heap: options.heap?.(),
        storeBytes: storeBytes(store),
        logBytes: logBytes(stateDir),
        rows: countRows(store),
        timers: clock.pendingTimers(),
        listeners: feeds.listening + getEventListeners(homie.closing, "abort").length,
      });
      if (day + 1 < options.daysWithRestarts && day % 2 === 1) await home.restartHomie();
    }
    await home.stop();
    await clock.advance(0);
    const timersLeft = clock.pendingTimers() - timersOfHouse;
    const { counts, errors } = home;
    return {
      readings,
      missed,
      timersLeft,
      counts,
      errors,
      model: model.state,
      history: readHistory(stateDir),
    };
  } finally {
    await home.stop();
    clear();
  }
}
