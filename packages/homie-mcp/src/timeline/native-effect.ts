import { type Clock, seconds, sleep } from "@homie/core";
import { type Entity, textAttribute } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import { callFor } from "./commands.js";
import type { Change, Cue, Outcome, Stage } from "./cue.js";
import { noEffectOf } from "./quirks.js";
import type { Device } from "./world.js";

// The end moves with the wall clock and with the cue's group, so it is looked at again and again.
const LOOK_EVERY_MS = seconds(5);

/** Starts an effect of the lamp's own, and resolves when its time is up. */
export async function playNativeEffect(
  cue: Cue,
  { effect, brightness }: Extract<Change, { type: "effect" }>,
  { device, clock, stage }: { device: Device; clock: Clock; stage: Stage },
): Promise<Outcome> {
  const call = callFor(device.entity(), { levels: { brightness } }, device.abilities());
  await stage.send({ ...call, data: { ...call.data, effect } });
  const leftMs = (): number => (cue.pausedAt === undefined ? cue.endsAt - clock.now() : LOOK_EVERY_MS);
  while (!stage.signal.aborted && leftMs() > 0)
    await sleep(clock, Math.min(leftMs(), LOOK_EVERY_MS), stage.signal);
  return textAttribute(device.entity(), "effect") === effect
    ? { status: "done" }
    : { status: "pending", note: "The lamp did not report the effect." };
}

export const endOfEffect = (lamp: Entity): ServiceCall => ({
  domain: "light",
  service: "turn_on",
  entityId: lamp.id,
  data: { effect: noEffectOf(lamp) },
});
