import { type Caller, HomieError } from "@homie/core";
import type { Bridge } from "@homie/mcp";
import type { Schedule } from "./schedule.js";
import { whatText } from "./wording.js";

const EXPERIENCE_CATEGORIES = ["light", "audio", "display"];

const isMaker = (caller: Caller, { caller: maker }: Schedule): boolean =>
  caller.kind === "owner" || (caller.name === maker.name && maker.kind !== "owner");

/** An experience's schedule is open to whoever could play it there. Any other might lock a door, and is its maker's. */
export function maySee({ policy }: Bridge, caller: Caller, schedule: Schedule): boolean {
  const { categories = EXPERIENCE_CATEGORIES, entities, rooms } = caller.scope;
  if (isMaker(caller, schedule)) return true;
  const open = policy.rooms(caller).map(({ name }) => name);
  return (
    schedule.title !== undefined &&
    entities === undefined &&
    EXPERIENCE_CATEGORIES.every((category) => categories.includes(category)) &&
    (!rooms || (schedule.rooms.length > 0 && schedule.rooms.every((room) => open.includes(room))))
  );
}

export function assertMayChange({ scope }: Caller): void {
  if (scope.readOnly)
    throw new HomieError("read_only", "Your token only reads, so it cannot change schedules.");
}

export const mayDelete = (caller: Caller, schedule: Schedule): boolean =>
  schedule.source === "request" && !caller.scope.readOnly && isMaker(caller, schedule);

export function assertMayDelete(caller: Caller, schedule: Schedule): void {
  assertMayChange(caller);
  if (mayDelete(caller, schedule)) return;
  const what = whatText(schedule);
  throw schedule.source === "homie.yaml"
    ? new HomieError("conflict", `${what} is in homie.yaml. Delete it there, or pause it.`)
    : new HomieError("forbidden", `${what} was scheduled by someone else. You can skip or pause it.`);
}
