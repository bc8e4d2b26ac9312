import { type Caller, HomieError, newId, quote, type Random, seconds } from "@homie/core";
import { type Entity, isAvailable } from "../home/entity.js";
import type { CueGroupRef, CueRequest, DeviceReport, Outcome } from "./cue.js";
import { draft, expand, realLength } from "./drafts.js";
import { failure, leftAlone, NOT_SEEN_YET, unavailable } from "./failures.js";
import { reportOf } from "./ledger.js";
import { LIMITS } from "./limits.js";
import type { LiveCue } from "./live-cue.js";
import type { Track, TrackWorld } from "./track.js";

const ANSWER_MS = seconds(2);
const PERFORMANCE_ANSWER_MS = seconds(10);

export interface Origin {
  caller: Caller;
  group?: CueGroupRef;
}

export interface AdmissionWorld extends TrackWorld {
  random: Random;
  /** Makes the track if the device has none yet. */
  trackFor(entityId: string): Track;
}

function checkGroup({ groups }: AdmissionWorld, { id, speed = 1 }: CueGroupRef): void {
  if (!(speed > 0 && speed <= LIMITS.speed))
    throw new HomieError(
      "invalid_input",
      `A group's speed must be over 0 and at most ${LIMITS.speed}, not ${speed}.`,
    );
  if (groups.get(id)?.stopped)
    throw new HomieError("group_stopped", `The cue group ${quote(id)} was stopped, and takes no more cues.`);
}

function checkRoom(world: AdmissionWorld, cues: readonly LiveCue[]): void {
  // A full timeline must still be able to switch a lamp off.
  const lasting = cues.filter((cue) => !cue.direct || cue.change.type !== "set");
  const refuse = (what: string): never => {
    throw new HomieError(
      "limit",
      `That would pass the limit of ${what}. Cancel some, or wait for them to end.`,
    );
  };
  const isWakeUp = cues.some((cue) => cue.purpose === "wake_up");
  const mostCues = LIMITS.cues + (isWakeUp ? LIMITS.wakeUpCues : 0);
  const mostEach = LIMITS.cuesPerDevice + (isWakeUp ? LIMITS.wakeUpCuesPerDevice : 0);
  if (lasting.length > 0 && world.ledger.size + lasting.length > mostCues) refuse(`${mostCues} cues`);
  const counts = new Map<string, number>();
  for (const { entityId } of lasting) {
    const count = (counts.get(entityId) ?? world.trackFor(entityId).cues.length) + 1;
    if (count > mostEach) refuse(`${mostEach} cues on ${entityId}`);
    counts.set(entityId, count);
  }
}

/** A cue for each request, or the report of a device that gets none. Nothing is stored or sent. */
function prepare(
  world: AdmissionWorld,
  requests: readonly CueRequest[],
  { caller, group }: Origin,
): (LiveCue | DeviceReport)[] {
  const { home, groups, clock } = world;
  const speed = group?.speed ?? 1;
  const known = groups.get(group?.id);
  const nowMs = clock.now();
  return expand(requests, home).map(({ request, entity }) => {
    const track = world.trackFor(entity.id);
    const subject = {
      entity,
      abilities: track.abilities(),
      nativeEffects: () => world.quirks.nativeEffects(entity),
    };
    const delayMs = realLength("delay", request.delayMs, LIMITS.horizonMs, speed);
    const { change, durationMs, ...drafted } = draft(request.change, subject, group);
    if (change?.type === "perform" && !world.performers.has(change.performer))
      throw new HomieError("unsupported", `Nothing in this Homie can play ${quote(change.performer)}.`);

    const direct = request.delayMs === 0;
    const instead = (outcome: Outcome): DeviceReport => ({ entityId: entity.id, ...outcome });
    if (known?.members.get(entity.id)?.released)
      return instead(leftAlone("released", "Someone changed it, so it has left this group."));
    if (direct && !track.isConnected()) return instead({ ...failure(home.trouble), code: "disconnected" });
    if (direct && !isAvailable(entity)) return instead(unavailable(entity));
    if (!change) return instead({ status: "unchanged", note: drafted.note });

    const isTimed = !direct || change.type === "ramp" || change.type === "effect";
    const pausedAt = isTimed ? known?.pausedAt : undefined;
    const startsAt = (pausedAt ?? nowMs) + delayMs;
    return {
      id: newId("cue"),
      order: world.ledger.nextOrder(),
      entityId: entity.id,
      change,
      ...drafted,
      startsAt,
      endsAt: startsAt + durationMs,
      status: "waiting",
      direct,
      pausedAt,
      caller,
      group: group?.id,
      agent: group?.agent,
      purpose: group?.purpose,
      borrows: group?.borrows,
      speed,
      seed: change.type === "effect" ? Math.floor(world.random() * 2 ** 31) : 0,
    };
  });
}

/** Some integrations answer a call only when the device has arrived. */
function notDoneYet({ change }: LiveCue, entity: Entity | undefined): Outcome {
  const isUnderway = entity && change.type === "call" && change.expect?.underway?.includes(entity.state);
  return isUnderway ? { status: "pending", note: `It is ${entity.state}.` } : NOT_SEEN_YET;
}

function answerFor({ ledger, home }: AdmissionWorld, cue: LiveCue): Promise<DeviceReport> | DeviceReport {
  const { change } = cue;
  if (!cue.direct || change.type === "ramp" || change.type === "effect")
    return reportOf(cue, { status: "scheduled" });
  if (change.type === "perform")
    return ledger.answerOf(cue, PERFORMANCE_ANSWER_MS, () => ({
      status: "pending",
      note: "It is still starting.",
    }));
  const isLongFade = cue.endsAt - cue.startsAt >= ANSWER_MS;
  return isLongFade
    ? ledger.answerOf(cue, ANSWER_MS / 2, () => ({ status: "pending", note: "It is fading." }))
    : ledger.answerOf(cue, ANSWER_MS, () => notDoneYet(cue, home.entity(cue.entityId)));
}

/** Checks every request, stores every cue, and only then starts any. */
export function admit(
  world: AdmissionWorld,
  requests: readonly CueRequest[],
  origin: Origin,
  restoring = false,
): Promise<DeviceReport[]> {
  const { home, groups, ledger } = world;
  if (!home.loaded && home.trouble) throw home.trouble;
  if (requests.length > LIMITS.cues)
    throw new HomieError("limit", `That would pass the limit of ${LIMITS.cues} cues. Ask for fewer.`);
  if (origin.group) checkGroup(world, origin.group);
  const entries = prepare(world, requests, origin);
  const cues = entries.filter((entry) => "id" in entry);
  checkRoom(world, cues);
  for (const cue of cues.slice(1)) cue.batch = cues[0]?.id;
  if (restoring) for (const cue of cues) cue.restoring = true;

  const tracks = new Set(cues.map((cue) => world.trackFor(cue.entityId)));
  ledger.add(cues, () => {
    const lasting = cues.filter((cue) => !cue.direct || cue.endsAt > cue.startsAt);
    for (const id of new Set(lasting.map((cue) => cue.entityId))) world.trackFor(id).custody.noteIfAtRest();
    if (!origin.group || cues.length === 0) return;
    const { id, purpose } = origin.group;
    const group = groups.update(id, purpose === "security" ? { secures: true } : {});
    for (const cue of cues) if (!groups.memberOf(cue)) groups.save({ group, cue, performed: {} });
  });
  const answers = entries.map(async (entry) => ("id" in entry ? answerFor(world, entry) : entry));
  for (const cue of cues) world.trackFor(cue.entityId).add([cue]);
  world.wakings.now([...tracks]);
  return Promise.all(answers);
}
