import {
  type Caller,
  codeOf,
  defineTool,
  HomieError,
  isRecord,
  messageOf,
  seconds,
  type ToolCall,
  type ToolResult,
} from "@homie/core";
import { z } from "zod";
import type { BridgeTool } from "../../parts.js";
import { channelsOf, pick } from "../../timeline/channels.js";
import { CUE_GROUP_META, type CueRequest, type Levels } from "../../timeline/cue.js";
import { EFFECT_NAMES } from "../../timeline/effects.js";
import { LIMITS } from "../../timeline/limits.js";
import type { ToolContext } from "../context.js";
import {
  colorOf,
  lightsNamed,
  mayWrite,
  percent,
  requestsFor,
  secondsField,
  toMs,
  WRITES,
} from "./fields.js";
import { devicesWith } from "./ramp-level.js";

export const keyframe = z.strictObject({
  target: z.string().describe("Room, name or entity id"),
  at: secondsField.describe("Seconds from the start"),
  duration: secondsField.optional().describe("Seconds that it takes from then; at once if absent"),
  brightness: percent.optional().describe("Percent; 0 is off"),
  color: z.string().optional().describe("A word, CSS name, hex or kelvin"),
  effect: z.string().optional().describe(EFFECT_NAMES.join(", ")),
  volume: percent.optional().describe("Percent"),
  position: percent.optional().describe("Percent open"),
  fan_speed: percent.optional().describe("Percent"),
  temperature: z.number().optional().describe("In the home's unit"),
});

export type Keyframe = z.output<typeof keyframe>;

/** What a keyframe asks for. Throws if that is nothing, or not a colour. */
export function levelsOf(frame: Keyframe): Levels {
  const { brightness, color, volume, position, fan_speed: fanSpeed, temperature } = frame;
  const levels = { brightness, color: colorOf(color), volume, position, fanSpeed, temperature };
  if (channelsOf(levels).length === 0 && frame.effect === undefined)
    throw new HomieError("invalid_input", "It changes nothing. Give it a level, a colour or an effect.");
  return levels;
}

function requestsOf(context: ToolContext, frame: Keyframe, caller: Caller): CueRequest[] {
  const { target, at, duration, effect } = frame;
  const { brightness, color, ...others } = levelsOf(frame);
  const ramp = (to: Levels) => ({ type: "ramp", to, durationMs: seconds(duration ?? 0) }) as const;
  const requests = channelsOf(others).flatMap((channel) =>
    requestsFor(devicesWith(context, channel, target, caller), ramp(pick(others, [channel])), at),
  );
  if (brightness === undefined && !color && effect === undefined) return requests;
  const change =
    effect === undefined
      ? ramp({ brightness, color })
      : ({
          type: "effect",
          effect,
          brightness,
          colors: color && [color],
          durationMs: toMs(duration || undefined),
        } as const);
  return [...requestsFor(lightsNamed(context, target, caller), change, at), ...requests];
}

/** Says which keyframe a problem is in. */
export function forEachKeyframe<Frame, Result>(
  frames: readonly Frame[],
  work: (frame: Frame) => Result,
): Result[] {
  return frames.map((frame, index) => {
    try {
      return work(frame);
    } catch (error) {
      throw new HomieError(codeOf(error), `keyframes[${index}]: ${messageOf(error)}`, { cause: error });
    }
  });
}

/** Plays them in the call's cue group, or in a new one. Nothing moves unless every keyframe may. */
export async function playKeyframes(
  context: ToolContext,
  frames: readonly Keyframe[],
  call: ToolCall,
): Promise<ToolResult> {
  const requests = forEachKeyframe(frames, (frame) => requestsOf(context, frame, call.caller)).flat();
  const given = call.meta[CUE_GROUP_META];
  const group = isRecord(given) ? given : { id: context.timeline.newGroup() };
  const result = await context.writer.write(
    { ...call, meta: { ...call.meta, [CUE_GROUP_META]: group } },
    requests,
  );
  const id = String(group.id);
  const cues = context.timeline.cues({ group: id }).length;
  const rows: unknown[] = Array.isArray(result.data.devices) ? result.data.devices : [];
  // A row for each keyframe would bury the few that have something to say.
  const devices = rows.filter((row) => !isRecord(row) || row.status !== "scheduled" || row.note);
  if (result.isError) return { ...result, data: { ...result.data, group: id } };
  const lines = result.text
    .split("\n")
    .filter((line) => !line.startsWith("Scheduled") || !line.endsWith(")."));
  return {
    text: [
      `The sequence is cue group ${id}, with ${cues} cues to come. control_cue_group pauses, stops or undoes it.`,
      ...lines,
    ].join("\n"),
    data: { group: id, cues, cue_id: result.data.cue_id, devices: devices.slice(0, 20) },
  };
}

export const playSequence = (context: ToolContext): BridgeTool => ({
  listed: false,
  ...defineTool({
    name: "play_sequence",
    description:
      "Play a whole timed show in one call: keyframes for lights, volume, blinds, fans and temperature, such as a sunrise or a slow wind-down. All are checked before anything moves. Returns a cue group.",
    annotations: WRITES,
    offeredTo: mayWrite,
    input: z.strictObject({ keyframes: z.array(keyframe).min(1).max(LIMITS.keyframes) }),
    run: ({ keyframes }, call) => playKeyframes(context, keyframes, call),
  }),
});
