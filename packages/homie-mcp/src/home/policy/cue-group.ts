import { type Caller, type ToolCall, validate } from "@homie/core";
import { z } from "zod";
import { CUE_GROUP_META, type CueGroupRef } from "../../timeline/cue.js";

const groupMeta = z.object({
  [CUE_GROUP_META]: z.object({
    id: z.string().min(1).max(200),
    speed: z.number().positive().max(100_000).optional(),
    purpose: z.enum(["wake_up", "security"]).optional(),
    agent: z.string().max(200).optional(),
    borrows: z.boolean().optional(),
  }),
});

/** A client, or a seat that is not one of Homie's own, which always act for someone. */
const isOutsider = ({ kind, actsFor }: Caller): boolean =>
  kind === "client" || (kind === "seat" && actsFor === undefined);

/** The cue group that a call names. */
export function groupNamedBy({ meta, caller }: ToolCall): CueGroupRef | undefined {
  if (meta[CUE_GROUP_META] === undefined) return undefined;
  const group = validate(groupMeta, { [CUE_GROUP_META]: meta[CUE_GROUP_META] })[CUE_GROUP_META];
  // A purpose passes quiet hours, so an outsider cannot claim one for itself.
  return isOutsider(caller) ? { ...group, purpose: undefined } : group;
}
