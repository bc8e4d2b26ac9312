import { categoryOf, type Entity } from "@homie/mcp";
import { z } from "zod";
import type { ToolAnswer } from "../../agents/tool-client.js";
import type { Role, Scene } from "../scene.js";
import { errorIn } from "../tool-data.js";
import type { Attempt } from "./deed.js";
import type { Errand, Step } from "./plan.js";

const MOST_IN_ONE_CALL = 100;
const ROLES: Partial<Record<string, Role>> = { light: "light", audio: "sound", display: "screen" };
const LACKS_ACTION = /^action (cannot be|is missing)/;

const row = z.object({
  entity_id: z.string(),
  status: z.enum(["done", "pending", "unchanged", "failed", "scheduled"]),
  code: z.string().optional(),
  note: z.string().optional(),
  cue_id: z.string().optional(),
});
const rows = z.object({ devices: z.array(row) });

/** What a device was seen to do about one step. */
export type Sighting = Step & Omit<z.output<typeof row>, "entity_id"> & { approval?: string };

/** The specialist whose sense it is, or else the coordinator. */
function roleFor({ entity, deed }: Step): Role {
  return deed.result === "music" || deed.result === "announced"
    ? "sound"
    : (ROLES[categoryOf(entity)] ?? "coordinator");
}

function toCall(entity: Entity, attempt: Attempt, delay: number): [string, Record<string, unknown>] {
  if ("action" in attempt)
    return [
      "call_tool",
      {
        name: entity.id,
        arguments: { action: attempt.action, ...attempt.input, ...(delay > 0 && { delay }) },
      },
    ];
  const { lamp, fadeSeconds: duration = 0 } = attempt;
  return delay > 0 || duration > 0
    ? [
        "schedule_transition",
        { light: entity.id, target_brightness: lamp.brightness, target_color: lamp.color, delay, duration },
      ]
    : ["set_light", { light: entity.id, ...lamp }];
}

/** A group answers with a row for each of its members. */
function sightingsIn(scene: Scene, answer: ToolAnswer, steps: readonly Step[]): Sighting[] {
  const [error, devices, [first]] = [errorIn(answer), rows.safeParse(answer.data).data?.devices, steps];
  const approval = z.string().safeParse(answer.data.approval_id).data;
  if (error || !devices || !first)
    return steps.map((step) => ({
      ...step,
      status: "failed",
      code: error?.code,
      note: error?.message ?? answer.text,
      approval,
    }));
  return devices.map(({ entity_id, ...seen }) => {
    const member = scene.bridge.home.entity(entity_id);
    const entity = member && scene.bridge.policy.canSee(member, scene.caller) ? member : first.entity;
    return { ...(steps.find((step) => step.entity.id === entity_id) ?? { ...first, entity }), ...seen };
  });
}

async function performOne(scene: Scene, step: Step): Promise<Sighting[]> {
  for (const attempt of step.deed.attempts) {
    const answer = await scene.call(roleFor(step), ...toCall(step.entity, attempt, step.delaySeconds));
    if (!LACKS_ACTION.test(errorIn(answer)?.message ?? ""))
      return sightingsIn(scene, answer, [{ ...step, deed: { ...step.deed, ...attempt } }]);
  }
  const code = scene.bridge.policy.canWrite(step.entity, scene.caller) ? "unsupported" : "read_only";
  return [{ ...step, status: "failed", code }];
}

const isPlainSwitching = ({ entity, deed }: Step): boolean =>
  ["light", "switch"].includes(entity.domain) &&
  deed.attempts.every((attempt) => "action" in attempt && attempt.action === `turn_${deed.result}`);

/** Lamps and switches go in one call, so that a room goes dark at once. */
async function performTogether(scene: Scene, steps: readonly Step[]): Promise<Sighting[]> {
  const batches = new Map<string, Step[][]>();
  for (const step of steps.filter(isPlainSwitching)) {
    const key = [step.entity.domain, step.deed.result].join();
    const [batch = [], ...full] = batches.get(key) ?? [];
    batches.set(
      key,
      batch.length < MOST_IN_ONE_CALL ? [[...batch, step], ...full] : [[step], batch, ...full],
    );
  }
  const switching = [...batches.values()].flat().map(async (batch) => {
    const first = batch[0] as Step;
    const input = {
      state: first.deed.result,
      names: batch.map(({ entity }) => entity.id),
      ...(first.delaySeconds > 0 && { delay: first.delaySeconds }),
    };
    return sightingsIn(scene, await scene.call(roleFor(first), "switch_devices", input), batch);
  });
  const others = steps.filter((step) => !isPlainSwitching(step)).map((step) => performOne(scene, step));
  return (await Promise.all([...switching, ...others])).flat();
}

/** In the order that they were asked for. What undoes a step is not scheduled if the step itself failed. */
export async function perform(scene: Scene, errands: readonly Errand[]): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const { steps } of errands) {
    const isFirst = ({ delaySeconds }: Step): boolean => delaySeconds === steps[0]?.delaySeconds;
    const seen = await performTogether(scene, steps.filter(isFirst));
    const failed = new Set(
      seen.flatMap(({ entity, status, code }) =>
        status === "failed" && code !== "approval_required" ? entity.id : [],
      ),
    );
    sightings.push(
      ...seen,
      ...(await performTogether(
        scene,
        steps.filter((step) => !isFirst(step) && !failed.has(step.entity.id)),
      )),
    );
  }
  return sightings;
}
