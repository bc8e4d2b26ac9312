import { fileURLToPath } from "node:url";
import { foldName, readYamlFile, seconds } from "@homie/core";
import { z } from "zod";
import type { BridgeConfig } from "../config.js";
import { type Entity, listAttribute } from "../home/entity.js";
import { type QuirkRule, quirkRule } from "./config.js";

const quirksFile = z.strictObject({
  quirks: z.array(quirkRule),
  effects: z.array(z.string()),
  no_effect: z.array(z.string()),
});

let shipped: z.output<typeof quirksFile> | undefined;
const shippedData = (): z.output<typeof quirksFile> =>
  (shipped ??= readYamlFile(fileURLToPath(new URL("../../data/quirks.yaml", import.meta.url)), quirksFile));

export interface Pace {
  network: string;
  commands: number;
  perMs: number;
}

export interface Quirks {
  longestFadeMs: number;
  fadesColor: boolean;
  fadesFromOff: boolean;
  fadesToOff: boolean;
  lowestBrightness: number;
  /** Points that a report may be out by, beyond the usual. */
  tolerance: number;
  /** How long after a command its report may still come. */
  reportDelayMs: number;
  wallSwitched: boolean;
  pace?: Pace;
}

function matches(rule: QuirkRule, { id, platform, device }: Entity): boolean {
  const isAmong = (value = "", options?: string[]): boolean =>
    options?.some((option) => option.trim().toLowerCase() === value) ?? true;
  const mentions = (value = "", options?: string[]): boolean =>
    options?.some((option) => foldName(value).includes(foldName(option))) ?? true;
  return (
    isAmong(id, rule.entity) &&
    isAmong(platform, rule.integration) &&
    mentions(device?.manufacturer, rule.maker) &&
    mentions(device?.model, rule.model)
  );
}

/** The shipped rules, then the household's. */
export class QuirkBook {
  readonly #rules: readonly QuirkRule[];
  readonly #allowedEffects: ReadonlySet<string>;

  constructor(config: BridgeConfig["timeline"]) {
    const { quirks, effects } = shippedData();
    this.#rules = [...quirks, ...config.quirks];
    this.#allowedEffects = new Set([...effects, ...config.allow_effects].map(foldName));
  }

  of(entity: Entity): Quirks {
    const known: QuirkRule = {};
    for (const rule of this.#rules) if (matches(rule, entity)) Object.assign(known, rule);
    const { pace } = known;
    return {
      longestFadeMs: known.longest_transition ?? Number.POSITIVE_INFINITY,
      fadesColor: known.fades_color ?? true,
      fadesFromOff: known.fades_from_off ?? true,
      fadesToOff: known.fades_to_off ?? true,
      lowestBrightness: known.lowest_brightness ?? 1,
      tolerance: known.tolerance ?? 0,
      reportDelayMs: known.report_delay ?? seconds(9),
      wallSwitched: known.wall_switched ?? false,
      pace: pace && {
        network: [entity.platform, entity.configEntryId, pace.name, pace.commands, pace.per].join("/"),
        commands: pace.commands,
        perMs: pace.per,
      },
    };
  }

  /** The lamp's own effects that Homie will start, as the lamp spells them. */
  nativeEffects(entity: Entity): string[] {
    return listAttribute(entity, "effect_list").filter((name) => this.#allowedEffects.has(foldName(name)));
  }
}

export const isNoEffect = (name: string): boolean => shippedData().no_effect.includes(foldName(name));

/** The effect that ends the others. */
export const noEffectOf = (entity: Entity): string =>
  listAttribute(entity, "effect_list").find(isNoEffect) ?? "off";
