import { type Caller, defineTool, HomieError, listOf, localTime, quote } from "@homie/core";
import { z } from "zod";
import { leavesOf } from "../../home/policy/members.js";
import type { BridgeTool } from "../../parts.js";
import type { Cue } from "../../timeline/cue.js";
import { describeChange } from "../../timeline/describe.js";
import type { ToolContext } from "../context.js";
import { mayWrite, WRITES } from "./fields.js";

const PAGE = { usual: 20, most: 100 };

export function isWithinReach({ home, policy }: ToolContext, entityId: string, caller: Caller): boolean {
  const entity = home.entity(entityId);
  const { readOnly, categories, rooms, entities } = caller.scope;
  if (readOnly) return false;
  // A cue on a device that has since been denied or removed must still be cancellable.
  if (!categories && !rooms && !entities && (!entity || caller.kind === "owner")) return true;
  return entity !== undefined && policy.canReach(entity, caller) && policy.isGiven(entity, caller);
}

function select(
  context: ToolContext,
  caller: Caller,
  { target, ...filter }: { target?: string; group?: string; ended?: boolean },
): Cue[] {
  const { home, targets, timeline } = context;
  const named =
    target === undefined
      ? undefined
      : targets.find(target, { caller, noun: "device", fits: () => true }).entities;
  const ids =
    named && new Set(named.flatMap((entity) => [entity, ...leavesOf(home, entity)]).map(({ id }) => id));
  return timeline
    .cues(filter)
    .filter(({ entityId }) => (ids?.has(entityId) ?? true) && isWithinReach(context, entityId, caller));
}

const nameOf = ({ home }: ToolContext, { entityId }: Cue): string => home.nameOf(entityId);

function rowOf(context: ToolContext, cue: Cue): Record<string, string | undefined> {
  const time = (ms: number): string => localTime(ms, context.home.timeZone).iso;
  return {
    cue_id: cue.id,
    entity_id: cue.entityId,
    name: nameOf(context, cue),
    change: describeChange(cue.change),
    status: cue.pausedAt !== undefined && !cue.report ? "paused" : cue.status,
    starts_at: time(cue.startsAt),
    ...(cue.endsAt > cue.startsAt && { ends_at: time(cue.endsAt) }),
    ...(cue.group !== undefined && { group: cue.group }),
    by: cue.agent ?? cue.caller.name,
    ...(cue.report?.code && { code: cue.report.code }),
    // Home Assistant's refusal of a call can quote the code that was in it.
    ...(cue.report?.note &&
      !(cue.change.type === "call" && cue.status === "failed") && { note: cue.report.note }),
  };
}

const listCues = (context: ToolContext): BridgeTool => ({
  listed: true,
  ...defineTool({
    name: "list_cues",
    description: "List scheduled and playing cues, or ended ones.",
    annotations: { readOnlyHint: true, openWorldHint: false },
    input: z.strictObject({
      target: z.string().optional().describe("Room or device"),
      group: z.string().optional(),
      ended: z.boolean().optional(),
      limit: z.int().min(1).max(PAGE.most).optional(),
      cursor: z.string().optional(),
    }),
    run({ limit = PAGE.usual, cursor = "0", ...filter }, { caller }) {
      if (!/^\d{1,6}$/.test(cursor))
        throw new HomieError(
          "invalid_input",
          `${quote(cursor)} is not a cursor. Use the next_cursor of the last page.`,
        );
      if (caller.scope.readOnly)
        return { text: "A read-only token is shown no cues.", data: { cues: [], total: 0 } };
      const all = select(context, caller, filter);
      const end = Number(cursor) + limit;
      const cues = all.slice(Number(cursor), end).map((cue) => rowOf(context, cue));
      const lines = cues.map(
        (row) => `${row.cue_id} ${row.name}: ${row.change} (${row.code ?? row.status}, ${row.starts_at})`,
      );
      if (end < all.length) lines.push(`${all.length} in all. For more, give cursor "${end}".`);
      return {
        text: lines.join("\n") || "There are no such cues.",
        data: { cues, total: all.length, ...(end < all.length && { next_cursor: String(end) }) },
      };
    },
  }),
});

const cancelCues = (context: ToolContext): BridgeTool => ({
  listed: true,
  ...defineTool({
    name: "cancel_cues",
    description: "Cancel delayed actions, fades and effects. Devices stay as they are.",
    annotations: { ...WRITES, idempotentHint: true },
    offeredTo: mayWrite,
    input: z.strictObject({
      cue_ids: z.array(z.string()).max(500).optional(),
      target: z.string().optional().describe("Room or device"),
      group: z.string().optional(),
      all: z.boolean().optional(),
    }),
    run({ cue_ids: typed = [], all, ...filter }, { caller }) {
      const { timeline, audit } = context;
      const ids = typed.map((id) => id.trim());
      if (ids.length === 0 && !all && !filter.target && !filter.group)
        throw new HomieError(
          "invalid_input",
          "Nothing was named. Give cue_ids, a target, a group, or all: true.",
        );
      const reachable = select(context, caller, filter);
      // A call to a room answers with one id, which stands for the cues on all of its devices.
      const batches = new Set(reachable.flatMap((cue) => (ids.includes(cue.id) ? cue.id : [])));
      const isNamed = (cue: Cue): boolean =>
        ids.length === 0 || ids.includes(cue.id) || batches.has(cue.batch ?? "");
      const cancelled = timeline.cancel(reachable.filter(isNamed).map((cue) => cue.id));
      const missing = ids.filter((id) => !cancelled.some((cue) => cue.id === id));
      const unknown = `No cue is waiting or playing with the id ${listOf(missing.map(quote))}. Use list_cues to see which are.`;
      if (cancelled.length === 0 && missing.length > 0) throw new HomieError("not_found", unknown);

      const described = cancelled.map(
        (cue) => `${nameOf(context, cue)} (${cue.entityId}): ${describeChange(cue.change)}`,
      );
      if (cancelled.length > 0) audit.record(caller, `Cancelled ${listOf(described, 60)}`, "cancelled");
      const text = cancelled.length > 0 ? `Cancelled: ${listOf(described)}.` : "There was nothing to cancel.";
      return {
        text: missing.length > 0 ? `${text}\n${unknown}` : text,
        data: {
          cancelled: cancelled.slice(0, PAGE.most).map((cue) => cue.id),
          total: cancelled.length,
          ...(missing.length > 0 && { not_found: missing }),
        },
      };
    },
  }),
});

export const cueTools = (context: ToolContext): BridgeTool[] => [listCues(context), cancelCues(context)];
