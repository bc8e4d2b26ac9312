import { formatDuration } from "@homie/core";
import { devicesFor } from "@homie/experiences";
import { asData } from "../brains/as-data.js";
import type { BoardRow } from "../brains/brain.js";
import type { Parts } from "../parts.js";
import { describeDevice } from "../runs/observe.js";
import { planTimeMs } from "../runs/run.js";
import type { Job } from "./job.js";

const MOST_DEVICES = 30;

/** What a model reads first: its brief, the run, and its devices as the room state has them. */
export function assignmentText(
  { bridge }: Parts,
  { run, brief, atMs }: Job,
  board: readonly BoardRow[] | undefined,
): string {
  const { plan } = run;
  const staged = devicesFor(brief.sense, plan.stage);
  const devices = brief.devices
    .filter((id) => !run.trim.without.includes(id))
    .slice(0, MOST_DEVICES)
    .map((id) => {
      const entity = bridge.home.entity(id);
      const { makes, role, of } = staged.find((device) => device.id === id) ?? {};
      return {
        id,
        name: entity?.name,
        room: entity?.room?.name,
        makes,
        role: role ?? of?.sort,
        now: describeDevice(entity),
      };
    });
  const state = {
    experience: plan.title,
    intention: plan.intention,
    rooms: plan.rooms,
    phase: run.phase,
    phases: plan.phases.map(({ name, startMs }) => ({ name, start_seconds: startMs / 1000 })),
    your_devices: devices,
  };
  const when =
    atMs > 0
      ? `The run is ${formatDuration(planTimeMs(run, bridge.clock.now()))} in. Times in this brief count from now.`
      : "The run starts now.";
  return [
    `Your brief:\n${brief.text}`,
    when,
    atMs === 0 &&
      plan.trim &&
      `Homie adjusts your cues afterwards by what it has learnt, so give the brief's own levels.\n${asData("what is learnt", plan.learnt)}`,
    asData("the room state", state),
    board && asData("the team's board", board),
  ]
    .filter(Boolean)
    .join("\n\n");
}
