import { OWNER } from "@homie/core";
import { mayHeed } from "../../home/presence.js";
import type { Parts } from "../../parts.js";
import { isPanel } from "./vigil.js";

/** What would keep Security from starting, or from being noticed, a sentence each. */
export function securityGaps({ bridge, config }: Parts): string[] {
  const { when, sensors = [], ignore } = config.security;
  const entities = bridge.home.entities().filter((entity) => mayHeed(bridge, entity, OWNER));
  const has = (wanted: string): boolean => entities.some(({ domain }) => domain === wanted);
  const cameras = entities.filter(({ domain }) => domain === "camera");
  const [hidden] = cameras.some((camera) => bridge.policy.canSee(camera, OWNER)) ? [] : cameras;
  const isWatched =
    (when.includes("armed") && entities.some(isPanel)) || (when.includes("empty") && has("person"));
  const gaps = [
    when.length > 0 &&
      !isWatched &&
      "It never starts by itself: that needs an alarm panel, or people with trackers.",
    isWatched && !config.notify && 'Set "notify" in homie.yaml, so that its message reaches your phone.',
    hidden && bridge.policy.whyHidden(hidden, OWNER),
    ...[...sensors, ...ignore].map(
      (id) => !bridge.home.entity(id) && `security in homie.yaml names ${id}, which this home does not have.`,
    ),
  ];
  return gaps.filter((gap) => typeof gap === "string");
}
