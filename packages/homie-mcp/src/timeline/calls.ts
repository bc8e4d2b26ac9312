import type { Entity } from "../home/entity.js";
import type { Expectation, Outcome, Stage } from "./cue.js";
import { TRAVEL_MS } from "./echoes.js";
import { isMet } from "./expectation.js";
import { noResponse, unavailable } from "./failures.js";
import type { Device } from "./world.js";

function unconfirmed(before: Entity, after: Entity): Outcome {
  const shows = after.state !== before.state && after.attributes.mode !== "password";
  const note = shows
    ? `Sent. It is now ${after.state}.`
    : "Sent. The device gives no sign of whether it happened.";
  return { status: "pending", note };
}

/** Watches a device after a call. `before` is how it was then; `underway` is told if it takes a while. */
export async function confirmCall(
  expect: Expectation | undefined,
  before: Entity,
  {
    device,
    waitFor,
    underway,
  }: { device: Device; waitFor: Stage["waitFor"]; underway: (outcome: Outcome) => void },
): Promise<Outcome> {
  if (!expect) return unconfirmed(before, device.entity());
  const isDone = (entity: Entity): boolean => isMet(expect, entity, before);
  const isUnderway = (entity: Entity): boolean =>
    !isDone(entity) && Boolean(expect.underway?.includes(entity.state));

  await waitFor((entity) => isDone(entity) || isUnderway(entity), device.abilities().reportDelayMs);
  if (isUnderway(device.entity())) {
    underway({ status: "pending", note: `It is ${device.entity().state}.` });
    await waitFor((entity) => !isUnderway(entity), TRAVEL_MS);
  }
  const after = device.entity();
  if (isDone(after)) return { status: after === before ? "unchanged" : "done" };
  if (!device.isConnected()) {
    const note = "The connection to Home Assistant dropped before the device was seen to obey.";
    return { status: "failed", code: "connection_lost", note };
  }
  if (after.state === "unavailable") return unavailable(after);
  return after.state === before.state
    ? noResponse(after)
    : { status: "failed", code: "not_reached", note: `It is ${after.state}.` };
}

/** Whether the device is so already, and the call holds nothing that the expectation does not cover. */
export function isNeedless(
  data: object | undefined,
  expect: Expectation | undefined,
  device: Device,
): boolean {
  const entity = device.entity();
  const isSettled = device.echoes.live().every((echo) => echo.confirmedAt !== undefined);
  const isCovered =
    Object.keys(data ?? {}).length === 0 || expect?.attributes !== undefined || entity.domain !== "light";
  return expect !== undefined && !expect.tolerance && isSettled && isCovered && isMet(expect, entity, entity);
}
