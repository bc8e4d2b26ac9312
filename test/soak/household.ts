import { join } from "node:path";
import { days, localTime, minutes, parseLocalTime, Store, silentLogger } from "@homie/core";
import type { EntityFile, House } from "@homie/simulator";
import { flat } from "#test/scenarios/flat.js";
import { type HomieRig, openHomie } from "#test/support/homie-rig.js";
import type { DozingClock } from "./dozing-clock.js";
import type { MoodyModel } from "./moody-model.js";

export const TIME_ZONE = "Europe/London";
export const BEDSIDE = "light.bedside";

const METERS = Array.from(
  { length: 25 },
  (_, index): EntityFile => ({ entity_id: `sensor.meter_${index}`, name: `Meter ${index}`, state: "0" }),
);
export const HOME = { ...flat({ plus: METERS }), time_zone: TIME_ZONE };

const SCHEDULES = `
schedules:
  - { name: Work, say: Good Morning, room: Bedroom, at: "07:00" }
  - { say: Wind Down, room: Living Room, at: "21:30" }
  - { say: turn on the hall light, at: "18:00" }
  - { say: turn off the hall light, at: "01:30" }
`;

interface Setting {
  clock: DozingClock;
  house: House;
  model: MoodyModel;
  stateDir: string;
  /** More of homie.yaml. */
  config: string;
  everyTick?: boolean;
}

/** One home with one Homie, and the things that happen to them. */
export class Household {
  readonly counts = { homieRestarts: 0, homeRestarts: 0, stateChanges: 0, flaps: 0 };
  /** What Homie logged as an error: each is a fault that it did not foresee. */
  readonly errors: string[] = [];
  #rig: HomieRig | undefined;

  constructor(readonly setting: Setting) {}

  get rig(): HomieRig {
    if (!this.#rig) throw new Error("Homie is not running");
    return this.#rig;
  }

  async start(): Promise<void> {
    const { clock, house, model, stateDir, config } = this.setting;
    this.#rig = await openHomie({
      clock,
      house,
      store: new Store(join(stateDir, "homie.db"), { thorough: true }),
      config: SCHEDULES + config,
      env: { ...model.env, HOMIE_STATE_DIR: stateDir },
      logger: {
        ...silentLogger,
        error: (line, details) => void this.errors.push(`${line} ${JSON.stringify(details ?? "")}`),
      },
    });
  }

  async stop(): Promise<void> {
    const rig = this.#rig;
    this.#rig = undefined;
    if (rig) await this.setting.clock.until(rig[Symbol.asyncDispose]());
    rig?.store.close();
  }

  async restartHomie(downMs = minutes(0.5)): Promise<void> {
    await this.stop();
    await this.pass(downMs);
    await this.start();
    this.counts.homieRestarts += 1;
  }

  restartHome(): void {
    this.setting.house.restart({ downMs: 30_000, startingMs: 20_000 });
    this.counts.homeRestarts += 1;
  }

  pass(ms: number): Promise<void> {
    return this.setting.model.pass(ms);
  }

  until(time: string): Promise<void> {
    return this.pass(this.#msUntil(time));
  }

  /** For hours in which nobody does anything. The clock is exact again for the last five minutes. */
  async dozeUntil(time: string): Promise<void> {
    const { clock, everyTick } = this.setting;
    const dozing = this.pass(this.#msUntil(time) - minutes(5));
    clock.dozing = !everyTick;
    await dozing;
    clock.dozing = false;
    await this.until(time);
  }

  async say(text: string, room?: string): Promise<void> {
    let replied = false;
    const asking = this.rig.ask(text, { room }).finally(() => (replied = true));
    while (!replied) await this.pass(1000);
    const { outcome, reply } = await asking;
    if (!["started", "done", "answered"].includes(outcome))
      this.errors.push(`"${text}" was ${outcome}: ${reply}`);
  }

  /** Fifty state changes a second. */
  async burst(lengthSeconds: number): Promise<void> {
    for (let change = 0; change < lengthSeconds * 50; change++) {
      const state = String(++this.counts.stateChanges);
      this.setting.house.byHand(METERS[change % METERS.length].entity_id, { state });
      await this.pass(20);
    }
  }

  async flap(id: string, times: number): Promise<void> {
    for (let time = 0; time < times; time++, this.counts.flaps++) {
      this.setting.house.unplug(id);
      await this.pass(4000);
      this.setting.house.plugIn(id);
      await this.pass(3000);
    }
  }

  /** What the lamp is really doing, whatever Homie or Home Assistant believe. */
  brightness(id: string): number {
    const { on, brightness = 100 } = this.setting.house.physical(id);
    return on ? brightness : 0;
  }

  /** The next time that the clocks show it. */
  #msUntil(time: string): number {
    const nowMs = this.setting.clock.now();
    const today = localTime(nowMs, TIME_ZONE).date;
    const tomorrow = new Date(Date.parse(today) + days(1)).toISOString().slice(0, 10);
    const times = [today, tomorrow].map((date) => parseLocalTime(`${date}T${time}`, TIME_ZONE));
    return Math.min(...times.filter((atMs) => atMs >= nowMs)) - nowMs;
  }
}
