import type { Plan } from "@homie/experiences";
import { type CueEvent, categoryOf, type TrackRecord } from "@homie/mcp";
import type { Parts } from "../parts.js";

/** Refusals and outages that any device in its place would have met. */
const NOT_ITS_FAULT = [
  "denied",
  "quiet_hours",
  "volume_limit",
  "disconnected",
  "connection_lost",
  "not_found",
  "invalid_input",
  "limit",
];

/** Notes whether each run's speakers and screens worked. A run counts once, however many of its cues fail. */
export function watchReliability({ bridge, book, closing }: Parts, record: TrackRecord): void {
  const outcomes = new Map<string, Map<string, "worked" | "failed">>();

  const note = ({ type, cue, report }: CueEvent): void => {
    const run = book.active().find(({ id }) => id === cue.group);
    if (!run || run.plan.purpose === "security" || !cue.entityId.startsWith("media_player.")) return;
    const devices = outcomes.get(run.id) ?? new Map<string, "worked" | "failed">();
    outcomes.set(run.id, devices);
    if (devices.get(cue.entityId) === "failed" || bridge.home.trouble) return;
    if (type === "cue_ended" && cue.change.type === "perform" && report.status === "done")
      devices.set(cue.entityId, "worked");
    if ((type === "cue_failed" || type === "device_lost") && !NOT_ITS_FAULT.includes(report.code ?? "")) {
      devices.set(cue.entityId, "failed");
      record.failed(cue.entityId);
    }
  };
  bridge.timeline.events.on(note, closing);
  book.events.on(({ type, run }) => {
    if (type !== "ended") return;
    for (const [id, outcome] of outcomes.get(run.id) ?? []) if (outcome === "worked") record.clear(id);
    outcomes.delete(run.id);
  }, closing);
}

/** A sentence for each speaker or screen of the plan's room that was passed over for failing. */
export function passedOver(
  { bridge }: Parts,
  record: TrackRecord,
  { stage }: Plan,
  canSee: (id: string) => boolean,
): string[] {
  return record.all().flatMap(({ entityId, source, count }) => {
    const entity = bridge.home.entity(entityId);
    if (!entity || source || !record.isTriedLast(entityId) || !canSee(entityId)) return [];
    const chosen = categoryOf(entity) === "display" ? stage.screen : stage.speaker;
    return chosen && chosen.id !== entityId && chosen.room === entity.room?.name
      ? `${entity.name} failed the last ${count} times, so ${chosen.name} plays instead.`
      : [];
  });
}
