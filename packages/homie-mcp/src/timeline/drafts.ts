import { didYouMean, foldName, formatDuration, HomieError, listOf, quote } from "@homie/core";
import { type Entity, memberIds } from "../home/entity.js";
import type { Home } from "../home/home.js";
import { type Abilities, fit } from "./abilities.js";
import { type Channel, channelsOf, pick } from "./channels.js";
import type { Change, CueGroupRef, CueRequest } from "./cue.js";
import { EFFECT_NAMES, effectNamed } from "./effects.js";
import { LIMITS } from "./limits.js";
import { isNoEffect } from "./quirks.js";
import { LONGEST_STEP_MS } from "./steps.js";

// A lamp that cannot dim stays dark for the dim part of a wake-up.
const WAKING_BRIGHTNESS = 35;

/** A change fitted to one device, with its lengths in real time. */
interface Draft {
  /** Absent if there is nothing that the device can do about it. */
  change?: Change;
  channels: Channel[];
  durationMs: number;
  native?: boolean;
  note?: string;
}

export interface Subject {
  entity: Entity;
  abilities: Abilities;
  nativeEffects(): string[];
}

/** A group of lights gives its bulbs, and a bulb that is asked for twice in the same way is commanded once. */
export function expand(
  requests: readonly CueRequest[],
  home: Home,
): { request: CueRequest; entity: Entity }[] {
  const bulbsOf = (entity: Entity, path: readonly string[]): Entity[] => {
    const members = entity.domain === "light" ? memberIds(entity).flatMap((id) => home.entity(id) ?? []) : [];
    if (members.length === 0) return [entity];
    return members.flatMap((member) =>
      path.includes(member.id) ? [] : bulbsOf(member, [...path, entity.id]),
    );
  };
  const seen = new Set<string>();
  return requests.flatMap(({ entityId, change, delayMs }) => {
    const named = home.entity(entityId);
    if (!named)
      throw new HomieError(
        "unknown_target",
        `There is no device ${quote(entityId)}. Read the home for its devices.`,
      );
    const isPassedOn = change.type !== "call" || change.call.entityId === entityId;
    return (isPassedOn ? bulbsOf(named, []) : [named]).flatMap((entity) => {
      const own =
        change.type === "call" && isPassedOn
          ? { ...change, call: { ...change.call, entityId: entity.id } }
          : change;
      const request = { entityId: entity.id, change: own, delayMs };
      const key = JSON.stringify(request);
      if (entity.domain === "light" && seen.has(key)) return [];
      seen.add(key);
      return [{ request, entity }];
    });
  });
}

export function realLength(what: string, ms: number, limitMs: number, speed: number): number {
  if (!(ms >= 0)) throw new HomieError("invalid_input", `The ${what} must be 0 or more, not ${ms / 1000} s.`);
  if (ms > limitMs)
    throw new HomieError(
      "limit",
      `The ${what} is over the limit of ${formatDuration(limitMs)}. Ask for less.`,
    );
  return Math.round(ms / speed);
}

function draftEffect(change: Extract<Change, { type: "effect" }>, subject: Subject, speed: number): Draft {
  const { entity, abilities } = subject;
  if (!abilities.isLamp)
    throw new HomieError("unsupported", `${entity.name} is not a light, so it cannot play an effect.`);
  const { colors, brightness } = change;
  const notes = (colors?.length ? colors : [undefined]).map(
    (color) => fit(entity, { brightness, color }, abilities).note,
  );
  if (brightness === 0) throw new HomieError("invalid_input", "An effect needs a brightness over 0.");
  const askedMs =
    change.durationMs === undefined
      ? undefined
      : realLength("duration", change.durationMs, LIMITS.durationMs, speed);
  const durationMs = askedMs ?? LIMITS.durationMs;
  const effect = effectNamed(change.effect);
  if (!effect) {
    const own = subject.nativeEffects().find((name) => foldName(name) === foldName(change.effect));
    if (!own) throw unknownEffect(change.effect, subject);
    return {
      change: { ...change, effect: own, durationMs: askedMs },
      channels: [],
      durationMs,
      native: true,
    };
  }
  if (!abilities.dims) {
    const note = "It is only on or off, so it does not play effects.";
    return askedMs === undefined
      ? { change: { type: "set", to: {} }, channels: [], durationMs: 0, note }
      : { channels: [], durationMs: 0, note };
  }
  const hasColors = Boolean(colors?.length || effect.colors.length);
  const note =
    notes.find(Boolean) ??
    (effect.colors.length > 1 && !abilities.hasColors
      ? "It has no colours, so it plays the nearest that it can."
      : undefined);
  return {
    change: { ...change, durationMs: askedMs },
    channels: hasColors ? ["brightness", "color"] : ["brightness"],
    durationMs,
    note,
  };
}

function unknownEffect(name: string, { entity, ...subject }: Subject): HomieError {
  const options = [...EFFECT_NAMES, ...subject.nativeEffects()];
  return new HomieError(
    "unknown_effect",
    `${entity.name} cannot play ${quote(name)}.${didYouMean(name, options)} Choose from: ${listOf(options, 20)}. A lamp's other effects may flash; timeline.allow_effects in homie.yaml allows one.`,
  );
}

function draftLevels(
  change: Extract<Change, { to: unknown }>,
  { entity, abilities }: Subject,
  group?: CueGroupRef,
): Draft {
  const askedMs = change.type === "ramp" ? change.durationMs : change.transitionMs;
  const durationMs = realLength(
    change.type === "ramp" ? "duration" : "transition",
    askedMs ?? 0,
    LIMITS.durationMs,
    group?.speed ?? 1,
  );
  if (channelsOf(change.to).length === 0 && !(abilities.isLamp && change.type === "set"))
    throw new HomieError("invalid_input", `Nothing was asked of ${entity.name}. Give a level to go to.`);
  const { levels: to, note } = fit(entity, change.to, abilities);
  const channels = channelsOf(to);
  if (!abilities.dims && group?.purpose === "wake_up" && to.brightness && to.brightness < WAKING_BRIGHTNESS)
    return { channels, durationMs, note: "It is only on or off, so it waits until the light is brighter." };
  if (change.type === "ramp" && channels.length === 0) return { channels, durationMs, note };
  if (durationMs === 0 || channels.length === 0 || (change.type === "set" && durationMs <= LONGEST_STEP_MS))
    return {
      change: {
        type: "set",
        to,
        transitionMs: change.type === "set" && askedMs !== undefined ? durationMs : undefined,
      },
      channels,
      durationMs: channels.length > 0 ? durationMs : 0,
      note,
    };
  const from =
    change.type === "ramp" && change.from
      ? pick(fit(entity, change.from, abilities).levels, channels)
      : undefined;
  return { change: { type: "ramp", to, from, durationMs }, channels, durationMs, note };
}

/** Throws if the device cannot do it at all, or if it is past a limit. */
export function draft(change: Change, subject: Subject, group?: CueGroupRef): Draft {
  if (change.type === "effect") return draftEffect(change, subject, group?.speed ?? 1);
  if (change.type === "set" || change.type === "ramp") return draftLevels(change, subject, group);
  const effect = change.type === "call" && subject.abilities.isLamp ? change.call.data?.effect : undefined;
  if (typeof effect === "string" && !isNoEffect(effect) && !subject.nativeEffects().includes(effect))
    throw unknownEffect(effect, subject);
  return { change, channels: [], durationMs: 0 };
}
