import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { didYouMean, HomieError, listOf, quote, readYamlFile } from "@homie/core";
import { z } from "zod";

const FOLDER = new URL("../data/profiles/", import.meta.url);

const ms = z.number().min(0);
const quirk = z.boolean().default(false);

const profile = z.strictObject({
  about: z.string().default("A device that does what it is told, at once."),
  domain: z.enum(["light", "media_player"]).optional(),
  platform: z.string().optional(),
  manufacturer: z.string().optional(),
  model: z.string().optional(),
  /** The name of the device that all of this kind are reached through. */
  bridge: z.string().optional(),
  /** What the entity has unless the home says otherwise. */
  attributes: z.record(z.string(), z.unknown()).default({}),
  /** From the call to the device acting on it. */
  latency_ms: ms.default(0),
  /** From the device acting to the call's result. */
  linger_ms: ms.default(0),
  /** Shared by the devices of one config entry that have the same limit. */
  rate_limit: z
    .strictObject({
      commands: z.int().min(1),
      per_ms: ms,
      excess: z.enum(["retried", "refused", "unavailable"]),
    })
    .optional(),
  report_delay_ms: ms.default(0),
  /** Home Assistant hears of a change only at the next poll. */
  poll_ms: ms.default(0),
  lamp: z
    .strictObject({
      reports_while_fading: z.enum(["target", "in_between", "start", "actual"]).default("target"),
      hides_hand_while_fading: quirk,
      longest_fade_ms: ms.default(6_553_500),
      floor_percent: z.number().default(0),
      /** Reports what it was asked for, although it shines at its floor. */
      hides_floor: quirk,
      off_below_percent: z.number().default(0),
      whole_percent: quirk,
      brightness_jumps_with_color: quirk,
      frozen_while_color_fades: quirk,
      starts_at_last_level: quirk,
      starts_in_last_color: quirk,
      forgets_level_on_fade_out: quirk,
      second_fade_out_relights: quirk,
      /** Switched off during a fade, it comes back on this much later. */
      relights_after_ms: ms.optional(),
      effect_discards_color: quirk,
    })
    .prefault({}),
  volume: z
    .strictObject({
      step_percent: z.number().optional(),
      truncates: quirk,
      reads_low_by_percent: z.number().default(0),
    })
    .prefault({}),
});

export type Profile = z.output<typeof profile>;

export const PROFILE_NAMES: readonly string[] = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".yaml"))
  .map((file) => file.slice(0, -".yaml".length));

const loaded = new Map<string | undefined, Profile>([[undefined, profile.parse({})]]);

/** With no name, gives the profile of a device that has no quirks. */
export function profileNamed(name: string | undefined): Profile {
  const known = loaded.get(name);
  if (known) return known;
  if (!name || !PROFILE_NAMES.includes(name)) {
    const hint = didYouMean(name ?? "", PROFILE_NAMES) || ` Choose from: ${listOf(PROFILE_NAMES, 40)}.`;
    throw new HomieError("invalid_home", `There is no device profile ${quote(name ?? "")}.${hint}`);
  }
  const read = readYamlFile(fileURLToPath(new URL(`${name}.yaml`, FOLDER)), profile);
  loaded.set(name, read);
  return read;
}
