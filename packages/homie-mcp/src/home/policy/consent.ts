import { formatDuration, HomieError, listOf, localTime, type ToolCall, type ToolResult } from "@homie/core";
import type { Parts } from "../../parts.js";
import type { CueRequest } from "../../timeline/cue.js";
import {
  APPROVAL_LASTS_MS,
  type Approval,
  type ApprovalRecord,
  type Approvals,
  type HeldCall,
} from "./approvals.js";
import type { Audit } from "./audit.js";
import { describeRequest, plainLine } from "./describe.js";
import { safeState } from "./secrets.js";

type ConsentParts = Pick<Parts, "home" | "clock"> & { approvals: Approvals; audit: Audit };

const declined = (): HomieError =>
  new HomieError(
    "approval_declined",
    "A person declined this, and nothing was done. Ask again only if they tell you to.",
  );

function heldResult({ home }: ConsentParts, held: HeldCall, approval: Approval): ToolResult {
  const code = "approval_required";
  const expiresAt = localTime(approval.expiresAt, home.timeZone).iso;
  const message =
    `This needs a person's approval, because it ${listOf(approval.reasons, 3)}. Nothing was done. ` +
    `Ask them to run "homie approve" in a terminal before ${expiresAt}; Homie then carries it out, once. ` +
    `Repeat the same call to learn the result (${approval.id}).`;
  const ids = [...new Set(held.requests.map((request) => request.entityId))].slice(0, 100);
  const devices = ids.map((id) => ({
    entity_id: id,
    name: home.nameOf(id),
    status: "failed",
    code,
  }));
  return {
    isError: true,
    text: `${code}: ${message}`,
    data: { error: { code, message }, approval_id: approval.id, expires_at: expiresAt, devices },
  };
}

/** What to tell a caller who repeats a call that has been approved. Undefined if they must want it anew. */
function replayOf(
  { home }: ConsentParts,
  held: HeldCall,
  { approval, result }: ApprovalRecord,
): ToolResult | undefined {
  const undone = ({ entityId, change, delayMs }: CueRequest): boolean => {
    const { states, underway = [] } = (change.type === "call" && change.expect) || {};
    return (
      delayMs === 0 && !!states && ![...states, ...underway].includes(home.entity(entityId)?.state ?? "")
    );
  };
  const rows = (result?.data.devices ?? []) as { status: string }[];
  if (rows.some((row) => row.status === "done") && held.requests.some(undone)) return undefined;
  const states = held.requests
    .flatMap((request) => home.entity(request.entityId) ?? [])
    .map((entity) => `${entity.name} is ${safeState(entity)}`);
  const sent = "A person approved this, and Homie sent it then; nothing was sent again.";
  const [then, now] = [
    result ? `It reported:\n${result.text}` : "Its result is not known yet.",
    `Now ${listOf([...new Set(states)])}.`,
  ];
  return {
    ...result,
    text: `${sent} ${then}\n${now}`,
    data: { ...result?.data, approval_id: approval.id, already_sent: true, note: `${sent} ${now}` },
  };
}

/**
 * Resolves to undefined if the person at the client has just said yes; otherwise to what the caller is
 * told. `call.confirm` may throw in order to run the whole call again, so nothing is changed before it.
 */
export async function seekConsent(
  parts: ConsentParts,
  call: ToolCall,
  held: HeldCall,
  reasons: string[],
): Promise<ToolResult | undefined> {
  const { home, clock, approvals, audit } = parts;
  const actions = held.requests.map((request) => describeRequest(request, home.entity(request.entityId)));
  const speed = held.group?.speed ?? 1;
  if (speed !== 1) actions.push(`All times are divided by ${speed}`);

  const answered = (): ToolResult | undefined => {
    const record = approvals.find(held);
    if (!record || record.status === "waiting") return undefined;
    if (record.result || record.status === "declined") approvals.forget(record.approval.id);
    if (record.status === "declined") throw declined();
    return replayOf(parts, held, record);
  };
  const earlier = answered();
  if (earlier) return earlier;
  if (call.caller.kind !== "person" || !call.confirm) {
    const approval = approvals.find(held)?.approval ?? approvals.hold(held, actions, reasons.map(plainLine));
    return heldResult(parts, held, approval);
  }

  const askedAt = clock.now();
  const agreed = await call.confirm(
    `Allow this, once? It ${plainLine(listOf(reasons, 3))}.\n${actions.join("\n")}`,
  );
  // The same call may have waited at a terminal too. One answer settles both.
  const meanwhile = answered();
  if (meanwhile) return meanwhile;
  const waiting = approvals.find(held)?.approval;
  if (waiting) approvals.forget(waiting.id);
  const late = call.signal.aborted || clock.now() - askedAt > APPROVAL_LASTS_MS;
  const outcome = late ? "expired" : agreed ? "approved" : "declined";
  audit.record(call.caller, actions.join("; "), outcome, `asked of ${call.caller.name}, in their client`);
  if (late)
    throw new HomieError(
      "approval_expired",
      `The call was cancelled, or the answer took over ${formatDuration(APPROVAL_LASTS_MS)}. Nothing was done. Ask again.`,
    );
  if (!agreed) throw declined();
  return undefined;
}
