import { newId } from "@homie/core";
import { devicesFor, isBasicSense, NO_TRIM, type Plan, sensesOf } from "@homie/experiences";
import type { BrainName } from "../brains/brain.js";
import type { Spending } from "../brains/claude/budget.js";
import type { Parts } from "../parts.js";
import type { Request } from "../request.js";
import { describeDevice } from "./observe.js";
import type { Run } from "./run.js";

interface Beginning {
  request: Request;
  plan: Plan;
  spending: Spending;
  brain: BrainName;
}

/** A run that is still to be planned, with each device as it is now. */
export function newRun({ bridge, settings }: Parts, { request, plan, spending, brain }: Beginning): Run {
  const { text, caller, sender, speed } = request;
  const now = bridge.clock.now();
  const trim = { ...NO_TRIM, ...plan.trim };
  // A device that two specialists share is recorded under its basic sense, and a tablet as a screen.
  const senses = sensesOf(plan.stage).toSorted((a, b) => Number(isBasicSense(a)) - Number(isBasicSense(b)));
  const devices = senses.flatMap((sense) =>
    devicesFor(sense, plan.stage).map(
      ({ id, available }) =>
        [
          id,
          {
            sense,
            before: describeDevice(bridge.home.entity(id)),
            followed: false,
            left: trim.without.includes(id) ? "on_request" : available ? undefined : "offline",
          },
        ] as const,
    ),
  );
  return {
    id: newId("run"),
    request: text,
    caller,
    sender: sender.id,
    plan,
    brain,
    state: "planning",
    phase: plan.phases[0]?.name ?? "",
    speed: speed ?? settings.speed ?? 1,
    startedAt: now,
    originAt: now,
    agents: {},
    devices: Object.fromEntries(devices),
    score: [],
    trim,
    story: [],
    tale: [],
    troubles: [],
    spending,
    settled: false,
  };
}
