import { codeOf, HomieError, listOf, messageOf, type ToolCall, type ToolResult } from "@homie/core";
import { withinBounds } from "../../climate/bounds.js";
import type { Parts } from "../../parts.js";
import type { CueGroupRef, CueRequest, DeviceReport } from "../../timeline/cue.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { Approvals, HeldCall } from "./approvals.js";
import type { Audit } from "./audit.js";
import { seekConsent } from "./consent.js";
import { groupNamedBy } from "./cue-group.js";
import { describeRequest } from "./describe.js";
import type { Judge } from "./judge.js";
import type { Policy } from "./policy.js";
import { notingScripts, outcomeOf, toResult } from "./report.js";
import { maskEchoes } from "./secrets.js";
import { assertKeepsShut } from "./security-run.js";
import { revocationOf, type StampedCaller } from "./stamp.js";

type WriterParts = Parts & {
  timeline: Timeline;
  policy: Policy;
  judge: Judge;
  approvals: Approvals;
  audit: Audit;
};

interface Verdict {
  allowed: CueRequest[];
  refused: DeviceReport[];
  /** Why the allowed ones need approval. */
  reasons: string[];
  /** By device, how a request was brought within bounds. */
  notes: Map<string, string>;
}

/** The one way from a tool to a device: policy, approval, the audit log, then the timeline. */
export class Writer {
  #closed = false;

  constructor(private readonly parts: WriterParts) {}

  /**
   * Throws if policy refuses every device; otherwise the refused ones are reported as failed beside the
   * rest. If any device needs approval the whole call waits, and the result is `approval_required`.
   */
  async write(call: ToolCall, requests: readonly CueRequest[]): Promise<ToolResult> {
    const { name, kind, scope, actsFor } = call.caller;
    const [caller, group, askedAt] = [
      { name, kind, scope, actsFor },
      groupNamedBy(call),
      this.parts.clock.now(),
    ];
    const verdict = this.#judge({ caller, requests, group });
    if (verdict.reasons.length === 0) return this.#play({ ...caller, askedAt }, verdict, group);
    const held = { caller, requests: verdict.allowed, group };
    const answer = await seekConsent(this.parts, call, held, verdict.reasons);
    return answer ?? this.playApproved({ ...held, requests }, askedAt);
  }

  /** For `Approvals`. The call is judged afresh, and its delays count from now. */
  async playApproved(held: HeldCall, askedAt: number): Promise<ToolResult> {
    const verdict = this.#judge({ ...held, caller: { ...held.caller, askedAt } });
    const [now, speed] = [this.parts.clock.now(), held.group?.speed ?? 1];
    const approvedFor = [...new Set(verdict.allowed.map(({ delayMs }) => now + delayMs / speed))];
    // Many door openers have one button, so a retry could move the door a second time.
    const allowed = verdict.allowed.map(({ change, ...request }) => ({
      ...request,
      change: change.type === "call" ? { ...change, repeatable: false } : change,
    }));
    return this.#play({ ...held.caller, askedAt, approvedFor }, { ...verdict, allowed }, held.group);
  }

  close(): void {
    this.#closed = true;
  }

  #judge({ caller, requests, group }: HeldCall & { caller: StampedCaller }): Verdict {
    const { home, judge, audit, timeline } = this.parts;
    const verdict: Verdict = { allowed: [], refused: [], reasons: [], notes: new Map() };
    const refusals: [CueRequest, HomieError][] = [];
    const barrier = this.#barrier(caller, requests);
    for (const request of requests) {
      try {
        const entity = home.entity(request.entityId);
        if (barrier) throw barrier;
        if (!entity)
          throw new HomieError(
            "unknown_target",
            "There is no such device. Use get_state to see what there is.",
          );
        const { reasons } = judge.change(entity, request.change, caller);
        if (group?.purpose === "security" || timeline.secures(group?.id))
          assertKeepsShut(home, entity, request.change);
        const { change, note } = withinBounds(this.parts, entity, request.change, { caller, group });
        if (note) verdict.notes.set(entity.id, note);
        verdict.reasons.push(...reasons);
        verdict.allowed.push({ ...request, change });
      } catch (error) {
        if (!(error instanceof HomieError)) throw error;
        refusals.push([request, error]);
        // A refusal that says "no such device" must not then give the device's name.
        if (error.code !== "unknown_target")
          verdict.refused.push({
            entityId: request.entityId,
            status: "failed",
            code: error.code,
            note: error.message,
          });
      }
    }
    const first = refusals[0]?.[1] ?? barrier;
    if (first) {
      const action = this.#describe(refusals.map(([request]) => request));
      audit.record(caller, action, "refused", `${first.code}: ${first.message}`);
      if (verdict.allowed.length === 0) throw first;
    }
    return { ...verdict, reasons: [...new Set(verdict.reasons)] };
  }

  /** What stops a call whatever its devices. A delayed one can be stored while Home Assistant is away. */
  #barrier(caller: StampedCaller, requests: readonly CueRequest[]): HomieError | undefined {
    const { home, policy, store } = this.parts;
    const refusal = revocationOf(store, caller) ?? policy.whyReadOnly(caller);
    if (refusal) return refusal;
    if (requests.length === 0)
      return new HomieError("invalid_input", "No device was named. Name a room or a device.");
    const needsHomeAssistantNow = ({ entityId, delayMs }: CueRequest): boolean =>
      delayMs === 0 && home.entity(entityId)?.platform !== "homie";
    return !home.loaded || requests.some(needsHomeAssistantNow) ? home.trouble : undefined;
  }

  async #play(
    caller: StampedCaller,
    { allowed, refused, notes }: Verdict,
    group?: CueGroupRef,
  ): Promise<ToolResult> {
    const { home, timeline, audit } = this.parts;
    const mask = (text: string): string =>
      allowed.reduce(
        (masked, { entityId, change }) => maskEchoes(masked, change, home.entity(entityId)),
        text,
      );
    const stamped: StampedCaller = { ...caller, acceptedAt: this.parts.clock.now() };
    const entry = audit.record(caller, this.#describe(allowed), "started");
    try {
      const played = await timeline.play(allowed, { caller: stamped, group });
      const noted = played.map((report) => {
        const held = report.status === "failed" ? undefined : notes.get(report.entityId);
        return held ? { ...report, note: `${held} ${report.note ?? ""}`.trim() } : report;
      });
      const reports = noted.map((report) =>
        report.note ? { ...report, note: mask(report.note) } : notingScripts(report, allowed),
      );
      const result = toResult([...reports, ...refused], home);
      if (!this.#closed) audit.settle(entry, outcomeOf(reports), result.text);
      return result;
    } catch (error) {
      const message = mask(messageOf(error));
      if (!this.#closed) audit.settle(entry, "failed", `${codeOf(error)}: ${message}`);
      throw error instanceof HomieError ? new HomieError(error.code, message) : error;
    }
  }

  #describe(requests: readonly CueRequest[]): string {
    const lines = requests.map((request) =>
      describeRequest(request, this.parts.home.entity(request.entityId)),
    );
    return lines.length > 60 ? listOf(lines, 60) : lines.join("; ");
  }
}
