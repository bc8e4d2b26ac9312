import { didYouMean, HomieError, isRecord, localTime, quote } from "@homie/core";
import { type Entity, hasFeature } from "../home/entity.js";
import type { ServiceCall } from "../home/home.js";
import { CAN } from "../home/players.js";
import type { CallFilter, CueGroupRef, FilteredCall } from "../timeline/cue.js";
import type { ToolContext } from "../tools/context.js";
import { assertGroupAllowed } from "./group-policy.js";
import { isNamedBy, isPlaying, soundingWith, volumeCall, volumeOf } from "./player.js";

interface VolumeLimit {
  percent: number;
  /** For messages: "quiet hours until 07:00". */
  reason: string;
  /** It came into force this minute. */
  began?: boolean;
}

// Home Assistant's default. A speaker with a smaller step just stops short of its limit.
const VOLUME_STEP_PERCENT = 10;
const STARTS_SOUND = new Set([
  "play_media",
  "media_play",
  "select_source",
  "join",
  "turn_on",
  "play_announcement",
  "transfer_queue",
  "play_queue",
]);

const clockTime = (minuteOfDay: number): string =>
  [Math.floor(minuteOfDay / 60), minuteOfDay % 60].map((part) => String(part).padStart(2, "0")).join(":");

/** The lowest limit that holds for this player now. Either purpose passes quiet hours, and none passes a ceiling. */
export function volumeLimit(
  { config: { sound }, home, clock }: Pick<ToolContext, "config" | "home" | "clock">,
  player: Entity,
  purpose: CueGroupRef["purpose"],
): VolumeLimit {
  const limits: VolumeLimit[] = [{ percent: sound.max_volume, reason: "sound.max_volume" }];
  for (const [key, { max_volume }] of Object.entries(sound.speakers))
    if (max_volume !== undefined && isNamedBy(key, player))
      limits.push({ percent: max_volume, reason: `the max_volume of ${quote(key)}` });
  for (const { from, to, max_volume, rooms } of purpose ? [] : sound.quiet_hours) {
    const now = localTime(clock.now(), home.timeZone).minuteOfDay;
    const isNow = from < to ? now >= from && now < to : now >= from || now < to;
    if (isNow && (rooms?.some((key) => isNamedBy(key, player)) ?? true))
      limits.push({ percent: max_volume, reason: `quiet hours until ${clockTime(to)}`, began: now === from });
  }
  return limits.reduce((lowest, limit) => (limit.percent < lowest.percent ? limit : lowest));
}

export function assertNotSilenced({ name }: Entity, { percent, reason }: VolumeLimit): void {
  if (percent === 0)
    throw new HomieError("quiet_hours", `${name} is kept silent by ${reason}. See "sound" in homie.yaml.`);
}

export const heldAt = ({ percent, reason }: VolumeLimit): string =>
  `The volume is held at ${percent}% by ${reason}.`;

function idsIn(value: unknown): string[] {
  if (typeof value === "string") return value.split(",").map((id) => id.trim().toLowerCase());
  return Array.isArray(value) ? value.flatMap(idsIn) : [];
}

function startsSound({ domain, service, data }: ServiceCall, player: Entity): boolean {
  if (domain === "tts") return true;
  if (service === "volume_mute") return data?.is_volume_muted === false;
  if (service === "media_play_pause") return !isPlaying(player);
  if (service === "toggle") return player.state === "off";
  // A picture makes no sound, and switching a television on is not for a volume limit to judge.
  if (String(data?.media_content_type).startsWith("image")) return false;
  const switchesScreen =
    (service === "turn_on" || service === "select_source") && player.attributes.device_class === "tv";
  return STARTS_SOUND.has(service) && !switchesScreen;
}

function limitVolumeCall(call: ServiceCall, player: Entity, limit: VolumeLimit): FilteredCall {
  const asked =
    call.service === "volume_up"
      ? (volumeOf(player) ?? 100) + VOLUME_STEP_PERCENT
      : Number(call.data?.volume_level) * 100;
  if (limit.percent >= 100 || asked <= limit.percent + 0.001) return { call };
  const canLower =
    hasFeature(player, CAN.setVolume) && (call.service === "volume_set" || volumeOf(player) !== undefined);
  if (!canLower)
    throw new HomieError(
      "volume_limit",
      `${heldAt(limit)} A step up on ${player.name} could pass that: set a volume instead.`,
    );
  return { call: volumeCall(player.id, Math.floor(limit.percent)), note: heldAt(limit) };
}

/** An announcement may carry a volume of its own, and Music Assistant raises one that does not. */
function limitAnnouncement(call: ServiceCall, player: Entity, { percent }: VolumeLimit): ServiceCall {
  const data = call.data ?? {};
  const held = (asked: unknown): number => Math.min(percent, Number(asked ?? volumeOf(player) ?? percent));
  if (percent >= 100) return call;
  if (call.service === "play_announcement")
    return { ...call, data: { ...data, announce_volume: held(data.announce_volume) } };
  if (!data.announce) return call;
  const extra = isRecord(data.extra) ? { ...data.extra } : {};
  if ("volume" in extra) extra.volume = held(extra.volume);
  if ("announce_volume" in extra || player.platform === "music_assistant")
    extra.announce_volume = held(extra.announce_volume);
  return { ...call, data: { ...data, extra } };
}

/** Holds every call, by whatever route, to the volume ceiling and quiet hours, and every joined speaker to policy. */
export function soundLimits(context: ToolContext): CallFilter {
  const { home } = context;
  return (call, { cue, restoring }) => {
    const ids = [
      call.entityId,
      call.data?.media_player_entity_id,
      call.data?.entity_id,
      call.data?.group_members,
    ];
    const players = ids
      .flatMap(idsIn)
      .flatMap((id) => (id.startsWith("media_player.") && home.entity(id)) || []);
    const [player] = players;
    if (!player) return { call };
    const limitOf = (member: Entity): VolumeLimit => volumeLimit(context, member, cue?.purpose);
    const members = [...new Set(players.flatMap((named) => soundingWith(home, named)))];

    if (call.service === "volume_set" || call.service === "volume_up") {
      // A helper group passes its volume on to its members; joined speakers each keep their own.
      const reached = player.attributes.entity_id ? members : [player];
      const limit = reached
        .map(limitOf)
        .reduce((lowest, other) => (other.percent < lowest.percent ? other : lowest));
      return limitVolumeCall(call, player, limit);
    }
    if (!startsSound(call, player)) return { call };

    if (cue && !restoring) {
      const judged = cue.change.type === "call" ? players : [home.entity(cue.entityId) ?? player];
      for (const named of players) assertGroupAllowed(context, named, cue.caller, judged);
    }
    const before: ServiceCall[] = [];
    let note: string | undefined;
    for (const member of members) {
      const limit = limitOf(member);
      assertNotSilenced(member, limit);
      // One that is off hides its volume, which may be anything.
      const isLoud =
        limit.percent < 100 &&
        (volumeOf(member) ?? (hasFeature(member, CAN.setVolume) ? 100 : 0)) > limit.percent;
      if (!isLoud) continue;
      if (!hasFeature(member, CAN.setVolume))
        throw new HomieError(
          "volume_limit",
          `${heldAt(limit)} ${member.name} is louder, and cannot be set: turn it down by hand.`,
        );
      before.push(volumeCall(member.id, Math.floor(limit.percent)));
      note = heldAt(limit);
    }
    return { call: limitAnnouncement(call, player, limitOf(player)), before, note };
  };
}

/** A misspelt name would leave a speaker with no limit at all, so the owner must hear of it. */
export function unknownSpeakerNames({
  config: { sound },
  home,
}: Pick<ToolContext, "config" | "home">): string[] {
  const players = home.entities().filter(({ domain }) => domain === "media_player");
  const names = players.flatMap(({ name, room }) => (room ? [name, room.name] : name));
  return [
    ...new Set([...Object.keys(sound.speakers), ...sound.quiet_hours.flatMap(({ rooms = [] }) => rooms)]),
  ]
    .filter((key) => !players.some((player) => isNamedBy(key, player)))
    .map(
      (key) =>
        `sound in homie.yaml names ${quote(key)}, which is no speaker and no room with one, so it has no effect.${didYouMean(key, names)}`,
    );
}
