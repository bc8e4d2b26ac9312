import type { Parts } from "../../parts.js";
import type { CueEvent } from "../../timeline/cue.js";
import type { Timeline } from "../../timeline/timeline.js";
import { Targets } from "../targets.js";
import { Approvals } from "./approvals.js";
import { Audit, type AuditOutcome } from "./audit.js";
import { describeRequest } from "./describe.js";
import { createGate } from "./gate.js";
import { Judge } from "./judge.js";
import { Policy } from "./policy.js";
import { maskEchoes } from "./secrets.js";
import type { StampedCaller } from "./stamp.js";
import { Writer } from "./writer.js";

export interface Access {
  policy: Policy;
  targets: Targets;
  writer: Writer;
  approvals: Approvals;
  audit: Audit;
  close(): void;
}

const ENDINGS: Partial<Record<CueEvent["type"], AuditOutcome>> = {
  cue_ended: "done",
  cue_failed: "failed",
  cue_dropped: "dropped",
  cue_cancelled: "cancelled",
};

/** A delayed cue acts long after its call was logged, so its end gets an entry of its own. */
function auditDelayedCue({ home }: Parts, audit: Audit, { type, cue, report }: CueEvent): void {
  const ending = ENDINGS[type];
  const { acceptedAt }: StampedCaller = cue.caller;
  if (!ending || acceptedAt === undefined || cue.startsAt - acceptedAt < 1000) return;
  const entity = home.entity(cue.entityId);
  const detail = [cue.id, report.code, report.note && maskEchoes(report.note, cue.change, entity)];
  const outcome = type === "cue_ended" ? report.status : ending;
  audit.record(
    cue.caller,
    describeRequest({ ...cue, delayMs: 0 }, entity),
    outcome,
    detail.filter(Boolean).join(": "),
  );
}

/** Everything that stands between a caller and the home. */
export function createAccess(parts: Parts, timeline: Timeline): Access {
  const { home, config, store, clock, logger } = parts;
  const policy = new Policy(home, config);
  const judge = new Judge(home, policy);
  const audit = new Audit(store, clock);
  const approvals: Approvals = new Approvals(parts, audit, (call, askedAt) =>
    writer.playApproved(call, askedAt),
  );
  const writer = new Writer({ ...parts, timeline, policy, judge, approvals, audit });
  timeline.addFilter(createGate({ home, timeline, store, clock, policy, judge, audit }));

  const closing = new AbortController();
  const warned = new Set<string>();
  timeline.events.on((event) => auditDelayedCue(parts, audit, event), closing.signal);
  let checkedRooms: unknown;
  home.events.on(({ type }) => {
    // The list of rooms is new whenever a registry changed. Most layout events are only a changed attribute.
    if ((type !== "connected" && type !== "layout") || !home.loaded || home.rooms === checkedRooms) return;
    checkedRooms = home.rooms;
    for (const warning of policy.warnings()) {
      if (!warned.has(warning)) logger.warn(warning);
      warned.add(warning);
    }
  }, closing.signal);

  return {
    policy,
    targets: new Targets(home, policy, audit),
    writer,
    approvals,
    audit,
    close() {
      closing.abort();
      approvals.close();
      writer.close();
    },
  };
}
