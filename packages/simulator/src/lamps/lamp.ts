import { isDeepStrictEqual } from "node:util";
import { type Cancel, type Color, mixColors } from "@homie/core";
import type { Entity } from "../hub/entity.js";
import type { Change, Physical, Reading, ServiceData } from "../hub/types.js";
import type { Profile } from "../profiles.js";
import { colorIn } from "./color-modes.js";
import { Fade } from "./fade.js";
import { adoptColor, dims, presentLight } from "./light-state.js";

const FULL = 255;
const LAST_LEVEL_FLASH_MS = 300;
const PLAIN_WHITE: Color = { kelvin: 2700 };

const toLevel = (percent: number): number => Math.round((percent * FULL) / 100);

/** The bulb behind a light. The entity holds what it was told; this holds what it is doing about it. */
export class Lamp {
  readonly #entity: Entity;
  readonly #quirks: Profile["lamp"];
  /** 0 is dark. */
  readonly #level: Fade<number>;
  readonly #color: Fade<Color>;
  /** What the last command has yet to do. The next one calls it off. */
  #pending: Cancel[] = [];
  #silentUntilMs = 0;

  constructor(entity: Entity) {
    this.#entity = entity;
    this.#quirks = entity.profile.lamp;
    this.#level = new Fade(
      entity.hub.clock,
      this.#targetLevel,
      (from, to, share) => from + (to - from) * share,
    );
    this.#color = new Fade(entity.hub.clock, this.#targetColor, mixColors);
  }

  get #targetLevel(): number {
    const { state, attributes } = this.#entity;
    if (state !== "on") return 0;
    return dims(attributes)
      ? Math.max(Number(attributes.brightness), toLevel(this.#quirks.floor_percent))
      : FULL;
  }

  get #targetColor(): Color {
    return colorIn(this.#entity.attributes) ?? PLAIN_WHITE;
  }

  get #fadeLeftMs(): number {
    return Math.max(this.#level.leftMs, this.#color.leftMs);
  }

  physical(): Physical {
    const level = this.#entity.available ? this.#level.now : 0;
    return {
      on: level > 0,
      brightness: (level / FULL) * 100,
      color: level > 0 ? this.#color.now : undefined,
    };
  }

  read(): Reading {
    return this.#quirks.reports_while_fading === "actual" ? this.#readBulb() : presentLight(this.#entity);
  }

  turnOn(data: ServiceData): void {
    const entity = this.#entity;
    const quirks = this.#quirks;
    const brightness = typeof data.brightness === "number" ? this.#storedLevel(data.brightness) : undefined;
    if (brightness === 0) return this.turnOff({});
    const startsEffect = data.effect !== undefined && data.effect !== "off";
    const color = startsEffect && quirks.effect_discards_color ? {} : adoptColor(data, entity.attributes);
    const recolors = "color_mode" in color;
    const before = {
      on: entity.state === "on",
      level: entity.number("brightness"),
      dark: this.#level.now === 0,
      reading: this.#readBulb(),
    };
    entity.change({
      state: "on",
      attributes: {
        ...color,
        brightness: brightness ?? before.level,
        effect: data.effect ?? entity.attributes.effect,
      },
    });
    if (this.#isFrozen(data)) return;

    const fadeMs = this.#beginCommand(data);
    const levelFadeMs = quirks.brightness_jumps_with_color && recolors ? 0 : fadeMs;
    if (before.dark && quirks.starts_at_last_level) {
      this.#level.moveTo(this.#targetLevel, Math.max(levelFadeMs, LAST_LEVEL_FLASH_MS), before.level);
    } else if (brightness !== undefined || !before.on) {
      const floor = before.dark ? Math.max(1, toLevel(quirks.floor_percent)) : undefined;
      this.#level.moveTo(this.#targetLevel, levelFadeMs, floor);
    }
    if (recolors)
      this.#color.moveTo(this.#targetColor, before.dark && !quirks.starts_in_last_color ? 0 : fadeMs);
    this.#reportFade(before.reading);
  }

  turnOff(data: ServiceData): void {
    const entity = this.#entity;
    const quirks = this.#quirks;
    const before = { on: entity.state === "on", fading: this.#level.leftMs > 0, reading: this.#readBulb() };
    entity.change({ state: "off", attributes: { effect: undefined } });
    if (this.#isFrozen(data)) return;

    const fadeMs = this.#beginCommand(data);
    if (fadeMs && !before.on && quirks.second_fade_out_relights)
      return this.byHand({ state: "on", attributes: { brightness: 1 } });
    if (fadeMs && quirks.forgets_level_on_fade_out)
      this.#later(fadeMs, () => entity.change({ attributes: { brightness: 1 } }));
    if (before.on && before.fading && quirks.relights_after_ms)
      this.#later(quirks.relights_after_ms, () => this.byHand({ state: "on" }));
    this.#level.moveTo(0, fadeMs);
    this.#reportFade(before.reading);
  }

  /** A hand stops any fade where it is, and changes only what it touches. */
  byHand({ state, attributes = {} }: Change): void {
    const entity = this.#entity;
    this.#beginCommand({});
    if (this.#fadeLeftMs && entity.state === "on") entity.change(this.#bulbValues());
    entity.change({ state, attributes: { ...attributes, ...adoptColor(attributes, entity.attributes) } });
    this.#level.moveTo(this.#targetLevel, 0);
    this.#color.moveTo(this.#targetColor, 0);
    const silentMs = this.#silentUntilMs - entity.hub.clock.elapsed();
    if (silentMs > 0 && entity.state === "on") this.#later(silentMs, () => entity.report());
    else entity.report();
  }

  /** The level that the bulb keeps when it is asked for one; 0 if that switches it off. */
  #storedLevel(asked: number): number {
    const quirks = this.#quirks;
    if (asked < toLevel(quirks.off_below_percent)) return 0;
    const level = quirks.whole_percent ? toLevel(Math.trunc((asked * 100) / FULL)) : asked;
    return quirks.hides_floor ? level : Math.max(level, toLevel(quirks.floor_percent));
  }

  /** A frozen bulb drops the command. Home Assistant shows it as obeyed until the bulb next speaks. */
  #isFrozen(data: ServiceData): boolean {
    if (!this.#quirks.frozen_while_color_fades || !this.#color.leftMs) return false;
    this.#beginCommand(data);
    this.#entity.report(presentLight(this.#entity));
    this.#later(this.#color.leftMs, () => this.#entity.update(this.#bulbValues()));
    return true;
  }

  /** Gives the length of the fade that the bulb will really make. */
  #beginCommand({ transition = 0 }: ServiceData): number {
    for (const cancel of this.#pending) cancel();
    this.#pending = [];
    return Math.min(Math.round(Number(transition) * 10) * 100, this.#quirks.longest_fade_ms);
  }

  #later(ms: number, run: () => void): void {
    this.#pending.push(this.#entity.after(ms, run));
  }

  #bulbValues(): Reading {
    const { attributes } = this.#entity;
    const level = Math.ceil(this.#level.now - 1e-9);
    const color = this.#color.now;
    const values = "kelvin" in color ? { color_temp_kelvin: color.kelvin } : { rgb_color: color.rgb };
    const strayed = !isDeepStrictEqual(color, this.#targetColor);
    return {
      state: level > 0 ? "on" : "off",
      attributes: {
        ...attributes,
        ...(strayed && adoptColor(values, attributes)),
        ...(level > 0 && { brightness: level }),
      },
    };
  }

  #readBulb(): Reading {
    return presentLight(this.#fadeLeftMs ? this.#bulbValues() : this.#entity);
  }

  #reportFade(start: Reading): void {
    const entity = this.#entity;
    const fadeMs = this.#fadeLeftMs;
    const { reports_while_fading: reports, hides_hand_while_fading: hidesHand } = this.#quirks;
    entity.report(fadeMs && reports === "start" ? start : undefined);
    this.#silentUntilMs =
      hidesHand && fadeMs ? entity.hub.clock.elapsed() + fadeMs + (fadeMs >= 10_000 ? 2250 : 250) : 0;
    if (!fadeMs || reports === "target") return;
    if (reports === "in_between")
      for (const share of [0.1 + 0.35 * entity.hub.random(), 0.55 + 0.35 * entity.hub.random()])
        this.#later(fadeMs * share, () => entity.report(this.#readBulb()));
    const pollMs = entity.profile.poll_ms;
    const askForPoll = (): void => {
      entity.report();
      if (this.#fadeLeftMs) this.#later(pollMs, askForPoll);
    };
    this.#later(pollMs || fadeMs, askForPoll);
  }
}
