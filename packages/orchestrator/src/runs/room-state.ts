import { describeColor, localTime, toKey } from "@homie/core";
import { devicesFor, type Plan, SENSES } from "@homie/experiences";
import { type Entity, type Home, readLevels } from "@homie/mcp";
import { z } from "zod";
import { isOffline, trackOf } from "./observe.js";
import type { Run } from "./run.js";

const text = z.string();
const brain = z.enum(["claude", "built-in"]);
const status = z.enum(["planning", "playing", "paused", "ended"]);
const percent = z.number().min(0).max(100);

const planSchema = z.object({
  title: text,
  brain: brain.describe("The brain that planned."),
  rooms: z.array(text),
  reasons: z.array(text),
  left_out: z.array(text),
  phases: z.array(z.object({ name: text, start_seconds: z.number(), end_seconds: z.number().nullable() })),
  briefs: z.record(text, text).describe("By sense."),
});

export const roomStateSchema = z
  .object({
    version: z.literal(1),
    run: text.nullable().describe("The newest run, which the top level describes."),
    status: z.enum([...status.options, "idle"]),
    experience: text.nullable(),
    phase: text.nullable(),
    started_at: text.nullable(),
    agents: z.record(
      text,
      z.object({
        status: z.enum(["idle", "briefed", "active", "failed", "done"]),
        brain: brain.optional(),
        current_scene: text.nullable().optional(),
        current_track: text.nullable().optional(),
        current_display: text.nullable().optional(),
      }),
    ),
    room: z
      .object({
        lights: z
          .record(text, z.object({ brightness: percent, color: text.nullable() }))
          .describe("By room."),
        audio: z.object({ volume: percent.nullable(), playing: z.boolean() }),
        displays: z.record(text, z.object({ active: z.boolean(), content: text.nullable() })),
      })
      .describe("As observed, not as planned."),
    plan: planSchema.nullable(),
    troubles: z.array(text),
    summary: text.nullable(),
    runs: z
      .array(
        z.object({ id: text, experience: text, rooms: z.array(text), status, phase: text, started_at: text }),
      )
      .describe("Every run that has not ended, oldest first."),
  })
  .meta({ title: "Homie room state" });

export type RoomState = z.output<typeof roomStateSchema>;

const utc = (epochMs: number): string => localTime(epochMs, "UTC").iso.replace("+00:00", "Z");

export function describePlan(
  { title, rooms, reasons, leftOut, phases, briefs }: Plan,
  planner: Run["brain"],
): z.output<typeof planSchema> {
  return {
    title,
    brain: planner,
    rooms: [...rooms],
    reasons: [...reasons],
    left_out: [...leftOut],
    phases: phases.map(({ name, startMs }, index) => {
      const endMs = phases[index + 1]?.startMs;
      return { name, start_seconds: startMs / 1000, end_seconds: endMs === undefined ? null : endMs / 1000 };
    }),
    briefs: Object.fromEntries(briefs.map((brief) => [brief.sense, brief.text])),
  };
}

/** The mean of the lamps that dim, or else of all. */
function lightOf(lamps: readonly Entity[]): RoomState["room"]["lights"][string] {
  const dimmed = lamps.filter((lamp) => lamp.attributes.brightness);
  const levels = (dimmed.length > 0 ? dimmed : lamps).map((lamp) => ({
    brightness: lamp.state === "on" ? 100 : 0,
    ...readLevels(lamp),
  }));
  const color = levels.find((level) => level.color)?.color;
  const total = levels.reduce((sum, { brightness }) => sum + brightness, 0);
  return {
    brightness: Math.round(total / Math.max(1, levels.length)),
    color: color ? describeColor(color) : null,
  };
}

function observeRoom(run: Run | undefined, home: Home): RoomState["room"] & { track?: string } {
  const { lamps = [], speaker } = run?.plan.stage ?? {};
  const lights = lamps.flatMap(({ devices }) => {
    const working = devices.flatMap(({ id }) => home.entity(id) ?? []).filter((lamp) => !isOffline(lamp));
    return devices[0]?.room ? [[toKey(devices[0].room), lightOf(working)] as const] : [];
  });
  const player = speaker && home.entity(speaker.id);
  const playing = player?.state === "playing";
  const volume = player && readLevels(player).volume;
  const displays = (run ? devicesFor("screen", run.plan.stage) : []).map(({ id }) => {
    const record = run?.state === "ended" ? undefined : run?.devices[id];
    const content = record?.left || record?.content === "off" ? undefined : record?.content;
    return [id.replace(/^\w+\./, ""), { active: content !== undefined, content: content ?? null }] as const;
  });
  return {
    lights: Object.fromEntries(lights),
    audio: { volume: volume === undefined ? null : Math.round(volume), playing },
    displays: Object.fromEntries(displays),
    track: player && playing ? (trackOf(player) ?? run?.devices[player.id]?.track) : undefined,
  };
}

/** `seats` names the specialist of each sense, in the order of `SENSES`. */
export function projectRoomState(
  newest: Run | undefined,
  active: readonly Run[],
  home: Home,
  seats: readonly string[],
): RoomState {
  const { track, ...room } = observeRoom(newest, home);
  const scene =
    newest?.state === "ended"
      ? undefined
      : newest?.plan.phases.find(({ name }) => name === newest.phase)?.scene;
  const current = {
    light: { current_scene: scene ?? null },
    sound: { current_track: track ?? null },
    screen: { current_display: Object.values(room.displays)[0]?.content ?? null },
  };
  const agents = SENSES.map((sense, index) => {
    const seat = seats[index] ?? sense;
    const { status = "idle", brain } = newest?.agents[seat] ?? {};
    return [seat, { status, brain, ...current[sense] }] as const;
  });
  const further = Object.entries(newest?.agents ?? {}).filter(([seat]) => !seats.includes(seat));
  return {
    version: 1,
    run: newest?.id ?? null,
    status: newest?.state ?? "idle",
    experience: newest?.plan.experience ?? null,
    phase: newest?.phase ?? null,
    started_at: newest ? utc(newest.startedAt) : null,
    agents: Object.fromEntries([
      ...agents,
      ...further.map(([seat, { status, brain }]) => [seat, { status, brain }] as const),
    ]),
    room,
    plan: newest ? describePlan(newest.plan, newest.brain) : null,
    troubles: newest?.troubles ?? [],
    summary: newest?.summary ?? null,
    runs: active.map(({ id, plan, state, phase, startedAt }) => ({
      id,
      experience: plan.experience,
      rooms: [...plan.rooms],
      status: state,
      phase,
      started_at: utc(startedAt),
    })),
  };
}
