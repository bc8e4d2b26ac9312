import { type Clock, codeOf, HomieError, messageOf, OWNER, type Store, seconds } from "@homie/core";
import type { CallFilter, Cue } from "../../timeline/cue.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { Entity } from "../entity.js";
import type { Home, ServiceCall } from "../home.js";
import type { Audit } from "./audit.js";
import { describeCall } from "./describe.js";
import type { Judge } from "./judge.js";
import type { Policy } from "./policy.js";
import { assertKeepsShut, neverInSecurity } from "./security-run.js";
import { revocationOf, type StampedCaller } from "./stamp.js";

const START_TOLERANCE_MS = seconds(5);
const LATEST_MS = seconds(60);
const SILENCING = new Set(["media_stop", "media_pause"]);

interface GateParts {
  home: Home;
  timeline: Timeline;
  store: Store;
  clock: Clock;
  policy: Policy;
  judge: Judge;
  audit: Audit;
}

const unapproved = (reason: string): HomieError =>
  new HomieError("approval_required", `It ${reason}, and no person approved that. Ask for it again.`);

/**
 * The last check, on each call as it leaves. A cue may wait for days, and meanwhile the policy, the
 * token, a group's members or the cue's own time may have changed.
 */
export function createGate({ home, timeline, store, clock, policy, judge, audit }: GateParts): CallFilter {
  /** A damaged store cannot say whose token is revoked. That stops every cue but a wake-up's. */
  function revocationOfCue({ caller, purpose }: Cue): HomieError | undefined {
    try {
      return revocationOf(store, caller);
    } catch (error) {
      if (purpose === "wake_up" && codeOf(error) === "store_damaged") return undefined;
      throw error;
    }
  }

  function checkCue(cue: Cue, entity: Entity, openings: string[]): void {
    const caller: StampedCaller = cue.caller;
    const revoked = revocationOfCue(cue);
    if (revoked) throw revoked;
    const concerns = judge.change(entity, cue.change, caller);
    if (timeline.secures(cue.group)) {
      if (openings[0]) throw neverInSecurity(openings[0]);
      assertKeepsShut(home, entity, cue.change);
    }
    const [opening] = policy.asksApproval ? [...concerns.openings, ...openings] : [];
    const reason = opening ?? concerns.reasons[0];
    if (!reason) return;
    if (!caller.approvedFor) throw unapproved(reason);
    // Neither a shifted cue group nor an outage may move an opening or a script to a time that nobody approved.
    const asApproved = caller.approvedFor.some((at) => Math.abs(at - cue.startsAt) <= START_TOLERANCE_MS);
    const onTime = asApproved && clock.now() <= cue.endsAt + LATEST_MS;
    if (!onTime && (opening || cue.change.type === "call")) throw unapproved(`${reason} at this time`);
  }

  function check(call: ServiceCall, { entity, cue, restoring }: Parameters<CallFilter>[1]): void {
    if (policy.readOnly)
      throw new HomieError("read_only", "homie.yaml has made Homie read-only, so nothing was sent.");
    if (policy.isDenied(entity))
      throw new HomieError("denied", "homie.yaml now denies this device, so nothing was sent.");
    const openings = judge.openingsOf(call);
    if (cue && !restoring) {
      // Whatever became of its caller, sound that we started can always be stopped.
      if (cue.change.type !== "perform" || !SILENCING.has(call.service)) checkCue(cue, entity, openings);
    } else if (openings[0]) {
      throw new HomieError("denied", `A restore never unlocks or opens, so ${entity.name} stays as it is.`);
    }
  }

  return (call, about) => {
    const { entity, cue, restoring } = about;
    const record = (outcome: "refused" | "restored", detail: string): void => {
      const action = `${entity.name} (${entity.id}): ${describeCall(call, entity)}`;
      audit.record(cue?.caller ?? { ...OWNER, name: "timeline" }, action, outcome, detail);
    };
    try {
      check(call, about);
    } catch (error) {
      record("refused", `${codeOf(error)}: ${messageOf(error)}`);
      throw error;
    }
    if (restoring) record("restored", cue?.change.type === "call" ? cue.change.summary : "");
    return { call };
  };
}
