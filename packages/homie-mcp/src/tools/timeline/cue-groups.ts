import { defineTool, formatDuration, HomieError, listOf, quote, seconds, type ToolResult } from "@homie/core";
import { z } from "zod";
import { outcomeOf, toResult } from "../../home/policy/report.js";
import type { BridgeTool } from "../../parts.js";
import type { ToolContext } from "../context.js";
import { isWithinReach } from "./cues.js";
import { WRITES } from "./fields.js";

const input = z.strictObject({
  group: z.string().min(1).max(200).describe("From play_sequence or list_cues"),
  action: z.enum(["pause", "resume", "shift", "stop", "restore"]),
  seconds: z.number().optional().describe("For shift: later by this much, or sooner if negative"),
});

async function control(
  { timeline, home }: ToolContext,
  { group, action, ...rest }: z.output<typeof input>,
): Promise<ToolResult & { outcome?: ReturnType<typeof outcomeOf> }> {
  const say = (text: string): ToolResult => ({ text, data: {} });
  switch (action) {
    case "pause":
      timeline.pauseGroup(group);
      return say("Paused.");
    case "resume":
      timeline.resumeGroup(group);
      return say("Resumed.");
    case "shift": {
      if (!rest.seconds)
        throw new HomieError(
          "invalid_input",
          "To shift a group, give seconds: positive for later, negative for sooner.",
        );
      timeline.shiftGroup(group, seconds(rest.seconds));
      return say(
        `Moved ${formatDuration(seconds(Math.abs(rest.seconds)))} ${rest.seconds > 0 ? "later" : "sooner"}.`,
      );
    }
    case "stop":
      await timeline.stopGroup(group);
      return say("Stopped. Lights stay as they are.");
    case "restore": {
      const reports = await timeline.restoreGroup(group);
      return reports.length > 0
        ? { ...toResult(reports, home), outcome: outcomeOf(reports) }
        : say("Stopped. There was nothing to put back.");
    }
  }
}

export const controlCueGroup = (context: ToolContext): BridgeTool => ({
  listed: false,
  ...defineTool({
    name: "control_cue_group",
    description:
      "Pause, resume, shift or stop a playing sequence or run. Stop cancels its cues and silences its sound. Restore is undo: it stops, and puts devices back as they were before.",
    annotations: WRITES,
    offeredTo: ({ scope }) => !scope.readOnly,
    input,
    async run(args, { caller }) {
      const { timeline, audit } = context;
      const { group: id, action } = args;
      const entityIds = timeline.group(id)?.entityIds;
      const reachable = (entityIds ?? []).filter((entityId) => isWithinReach(context, entityId, caller));
      // The runtime's stop can overtake a run's first cue, and must still hold.
      const isEarly = !entityIds?.length && (caller.kind === "seat" || entityIds !== undefined);
      if (!isEarly && reachable.length === 0)
        throw new HomieError(
          "not_found",
          `There is no cue group ${quote(id)}. Use list_cues to see the groups.`,
        );
      const asked = `${action} cue group ${quote(id)}: ${listOf(reachable, 60)}`;
      if (reachable.length < (entityIds?.length ?? 0)) {
        audit.record(caller, asked, "refused", "forbidden");
        throw new HomieError(
          "forbidden",
          "That group has devices outside this token's scope. Use cancel_cues for those within it.",
        );
      }
      const { outcome = "done", ...result } = await control(context, args);
      audit.record(caller, asked, outcome, result.text);
      const { paused, stopped } = timeline.group(id) ?? {};
      const state = stopped ? "stopped" : paused ? "paused" : "playing";
      return {
        ...result,
        data: { group: id, state, cues: timeline.cues({ group: id }).length, ...result.data },
      };
    },
  }),
});
