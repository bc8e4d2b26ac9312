import { type Entity, hasFeature, numberAttribute } from "../home/entity.js";
import type { Expectation } from "../timeline/cue.js";
import { percent } from "./fields.js";
import { type Action, command, serviceCall, writes } from "./kind.js";

const [OPEN, CLOSE, SET_POSITION, STOP] = [1, 2, 4, 8];
const MOVING = ["opening", "closing"];
/** Motors stop a little short of, or past, where they were sent. */
export const POSITION_TOLERANCE = 2;

const reaches = (position: number): Expectation => ({
  attributes: { current_position: position },
  tolerance: POSITION_TOLERANCE,
  underway: MOVING,
});

/** What covers and valves share. Their services differ only by the domain's name. */
export function travelActions(entity: Entity): (Action | false)[] {
  const { domain } = entity;
  // Half-way is "open" too, so the state alone would call a blind that never moved done.
  const reportsPosition = numberAttribute(entity, "current_position") !== undefined;
  const opens: Expectation = {
    ...(reportsPosition && reaches(100)),
    states: ["open"],
    underway: ["opening"],
  };
  return [
    hasFeature(entity, OPEN) && command(entity, "open", `open_${domain}`, { expect: opens }),
    hasFeature(entity, CLOSE) &&
      command(entity, "close", `close_${domain}`, { expect: { states: ["closed"], underway: ["closing"] } }),
    hasFeature(entity, STOP) &&
      command(entity, "stop", `stop_${domain}`, {
        expect: { states: ["open", "closed"] },
        repeatable: false,
      }),
    hasFeature(entity, SET_POSITION) &&
      writes("set_position", { position: percent.describe("Percent open: 0 is closed") }, (args) => {
        const position = Math.round(args.position);
        const options = { data: { position }, expect: reaches(position) };
        return serviceCall(entity, `set_${domain}_position`, `move to ${position}% open`, options);
      }),
  ];
}
