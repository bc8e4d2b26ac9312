import { messageOf, OWNER, seconds, sleep } from "@homie/core";
import {
  type Bridge,
  CAN,
  type CueGroupRef,
  categoryOf,
  type Entity,
  hasFeature,
  serveBridge,
} from "@homie/mcp";
import { withTools } from "../../agents/tool-client.js";
import { isOffline } from "../../runs/observe.js";
import { type Finding, ok, problem } from "../doctor/finding.js";
import type { Visit } from "../doctor/visit.js";
import { cancelled } from "./dialogue.js";

const CHIME_PERCENT = 15;
const PULSE = { effect: "pulse", brightness: 60, duration: 4 };
const PLAY_LIMIT_MS = seconds(30);
const POLL_MS = 100;

/** Only a speaker whose volume can be set is sure to be quiet. */
export const canChime = (entity: Entity): boolean =>
  categoryOf(entity) === "audio" &&
  !isOffline(entity) &&
  entity.platform !== "spotify" &&
  hasFeature(entity, CAN.playMedia | CAN.setVolume);

export const canPulse = (entity: Entity): boolean =>
  entity.domain === "light" &&
  !isOffline(entity) &&
  [entity.attributes.supported_color_modes ?? []].flat().some((mode) => mode !== "onoff");

/** Ctrl+C waits for the work, so that no device is left part-way. */
async function uninterrupted<T>(work: () => Promise<T>): Promise<T> {
  let isStopped = false;
  const note = (): void => void (isStopped = true);
  process.on("SIGINT", note).on("SIGTERM", note);
  const result = await work().finally(() => process.off("SIGINT", note).off("SIGTERM", note));
  if (isStopped) throw cancelled();
  return result;
}

/** Calls a tool as the owner and waits for its cues to end. Gives what went wrong, if anything was not seen done. */
async function play(
  bridge: Bridge,
  tool: string,
  input: Record<string, unknown>,
  group?: CueGroupRef,
): Promise<string | undefined> {
  const { timeline, clock } = bridge;
  const options = { caller: OWNER, group, signal: AbortSignal.timeout(PLAY_LIMIT_MS) };
  const { text, data, isError } = await withTools(bridge, options, (tools) => tools.call(tool, input));
  while (!timeline.idle && !options.signal.aborted) await sleep(clock, POLL_MS);
  if (isError) return text;
  const report = typeof data.cue_id === "string" ? timeline.cue(data.cue_id)?.report : undefined;
  if (report?.status === "done" || (!report && tool === "control_cue_group")) return undefined;
  return report?.note ?? text;
}

/** Serves Homie's links at the public address, and has the speaker fetch one. */
export const chime = ({ bridge, tokens }: Visit, { id, name }: Entity): Promise<Finding> =>
  uninterrupted(async () => {
    const serving = await serveBridge(bridge, { tokens });
    const fault = await play(bridge, "play_sound_effect", {
      speaker: id,
      effect: "chimes",
      volume: CHIME_PERCENT,
    }).finally(() => serving.close());
    return fault
      ? problem(`${name} was not seen to play it. ${fault}`)
      : ok(`${name} fetched the chime from ${bridge.publicAddress.url}.`);
  });

export const pulse = ({ bridge }: Visit, { id, name }: Entity): Promise<Finding> =>
  uninterrupted(async () => {
    const group = { id: bridge.timeline.newGroup() };
    const fault = await play(bridge, "play_effect", { light: id, ...PULSE }, group).catch(messageOf);
    const isTouched = bridge.timeline.group(group.id)?.entityIds.length;
    const unrestored =
      isTouched && (await play(bridge, "control_cue_group", { group: group.id, action: "restore" }));
    if (fault) return problem(`${name} was not seen to pulse. ${fault}`);
    return unrestored
      ? problem(`${name} pulsed, but was not put back. ${unrestored}`)
      : ok(`${name} pulsed, and is as it was.`);
  });
