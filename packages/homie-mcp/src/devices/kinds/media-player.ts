import { clamp, seconds } from "@homie/core";
import { z } from "zod";
import { type Entity, hasFeature, textAttribute } from "../../home/entity.js";
import { CAN } from "../../home/players.js";
import { readLevels } from "../../timeline/levels.js";
import { categoriesOf, categoryOf } from "../categories.js";
import { durationSeconds, percent, setsOption, text } from "../fields.js";
import {
  type Action,
  becomes,
  type CallOptions,
  CHANGES,
  command,
  type DeviceKind,
  fieldIf,
  relays,
  serviceCall,
  writes,
} from "../kind.js";

const SILENT = ["idle", "paused", "off", "standby", "on"];
const VOLUME_STEP_POINTS = 10;

function volumeActions(player: Entity): (Action | false)[] {
  const volume = hasFeature(player, CAN.setVolume) ? readLevels(player).volume : undefined;
  const canStep = hasFeature(player, CAN.setVolume) || hasFeature(player, CAN.stepVolume);
  // A known level can be observed, and held to the volume limit.
  const steps = (name: string, points: number): Action =>
    volume === undefined
      ? command(player, name, name)
      : writes(name, {}, () => ({ type: "set", to: { volume: clamp(Math.round(volume + points), 0, 100) } }));
  const mutes = (name: string, is_volume_muted: boolean): Action =>
    command(player, name, "volume_mute", {
      data: { is_volume_muted },
      expect: { attributes: { is_volume_muted } },
    });
  return [
    hasFeature(player, CAN.setVolume) &&
      writes("set_volume", { volume: percent, duration: durationSeconds.optional() }, (args) =>
        args.duration
          ? { type: "ramp", to: { volume: args.volume }, durationMs: seconds(args.duration) }
          : { type: "set", to: { volume: args.volume } },
      ),
    canStep && steps("volume_up", VOLUME_STEP_POINTS),
    canStep && steps("volume_down", -VOLUME_STEP_POINTS),
    hasFeature(player, CAN.mute) && mutes("mute", true),
    hasFeature(player, CAN.mute) && mutes("unmute", false),
  ];
}

/** Some players, such as a television's remote control, never say what they play. */
const skips = (player: Entity): CallOptions =>
  textAttribute(player, "media_title") === undefined ? {} : CHANGES;

const playbackActions = (player: Entity): (Action | false)[] => [
  hasFeature(player, CAN.play) &&
    command(player, "play", "media_play", {
      expect: { states: ["playing"], underway: ["buffering"] },
      repeatable: false,
    }),
  hasFeature(player, CAN.pause) &&
    command(player, "pause", "media_pause", becomes("paused", "idle", "off", "standby")),
  hasFeature(player, CAN.stop) && command(player, "stop", "media_stop", becomes(...SILENT)),
  hasFeature(player, CAN.nextTrack) && command(player, "next_track", "media_next_track", skips(player)),
  hasFeature(player, CAN.previousTrack) &&
    command(player, "previous_track", "media_previous_track", skips(player)),
  hasFeature(player, CAN.seek) &&
    writes("seek", { position: durationSeconds.describe("Seconds from the start") }, ({ position }) =>
      serviceCall(player, "media_seek", `seek to ${position} s`, {
        data: { seek_position: position },
        expect: { attributes: { media_position: position }, tolerance: 3 },
        repeatable: false,
      }),
    ),
  hasFeature(player, CAN.shuffle) &&
    writes("set_shuffle", { shuffle: z.boolean() }, (data) =>
      serviceCall(player, "shuffle_set", `turn shuffle ${data.shuffle ? "on" : "off"}`, {
        data,
        expect: { attributes: data },
      }),
    ),
  hasFeature(player, CAN.repeat) &&
    writes("set_repeat", { repeat: z.enum(["off", "all", "one"]) }, (data) =>
      serviceCall(player, "repeat_set", `set repeat to ${data.repeat}`, {
        data,
        expect: { attributes: data },
      }),
    ),
];

/** Music and pages need a library, fallbacks and a watch kept on them, which other tools have. */
function contentActions(player: Entity): (Action | false)[] {
  const canPlay =
    categoriesOf(player).includes("audio") &&
    (hasFeature(player, CAN.playMedia) || player.platform === "spotify");
  const music = {
    playlist: text.describe("A name, a mood or a URL"),
    ...fieldIf(hasFeature(player, CAN.setVolume), "volume", percent),
    ...fieldIf(hasFeature(player, CAN.shuffle), "shuffle", z.boolean()),
  };
  return [
    canPlay && relays("play_playlist", "play_playlist", music, (args) => ({ speaker: player.id, ...args })),
    canPlay && relays("announce", "announce", { message: text }, (args) => ({ speaker: player.id, ...args })),
    categoryOf(player) === "display" &&
      relays("show", "schedule_display_change", { content: text }, (args) => ({
        screen: player.id,
        ...args,
      })),
  ];
}

export default {
  domains: ["media_player"],
  isPlain: true,
  noun: (player) => (categoryOf(player) === "display" ? "screen" : "speaker"),
  actions: (player) => [
    hasFeature(player, CAN.turnOn) &&
      command(player, "turn_on", "turn_on", becomes("on", "idle", "playing", "paused", "buffering")),
    hasFeature(player, CAN.turnOff) && command(player, "turn_off", "turn_off", becomes("off", "standby")),
    ...contentActions(player),
    ...playbackActions(player),
    ...volumeActions(player),
    hasFeature(player, CAN.selectSource) && setsOption(player, "source", "source_list", "select_source"),
    hasFeature(player, CAN.selectSoundMode) &&
      setsOption(player, "sound_mode", "sound_mode_list", "select_sound_mode"),
  ],
} satisfies DeviceKind;
