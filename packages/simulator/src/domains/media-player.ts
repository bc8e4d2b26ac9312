import { clamp, isRecord } from "@homie/core";
import { becomes, type Domain, type EntityService, service, toggles } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { field } from "../hub/fields.js";
import { browse, playlistsOf, search } from "./media-library.js";

export const PLAYER = {
  PAUSE: 1,
  SEEK: 2,
  VOLUME_SET: 4,
  VOLUME_MUTE: 8,
  PREVIOUS_TRACK: 16,
  NEXT_TRACK: 32,
  TURN_ON: 128,
  TURN_OFF: 256,
  PLAY_MEDIA: 512,
  VOLUME_STEP: 1024,
  SELECT_SOURCE: 2048,
  STOP: 4096,
  CLEAR_PLAYLIST: 8192,
  PLAY: 16384,
  SHUFFLE_SET: 32768,
  SELECT_SOUND_MODE: 65536,
  BROWSE_MEDIA: 131072,
  REPEAT_SET: 262144,
  GROUPING: 524288,
  MEDIA_ANNOUNCE: 1048576,
  MEDIA_ENQUEUE: 2097152,
  SEARCH_MEDIA: 4194304,
};

export const playerFeatures = (...names: (keyof typeof PLAYER)[]): number =>
  names.reduce((all, name) => all | PLAYER[name], 0);

const SPEAKER =
  playerFeatures(
    "PLAY",
    "PAUSE",
    "STOP",
    "PLAY_MEDIA",
    "NEXT_TRACK",
    "PREVIOUS_TRACK",
    "SHUFFLE_SET",
    "REPEAT_SET",
  ) | playerFeatures("VOLUME_SET", "VOLUME_MUTE", "TURN_ON", "TURN_OFF", "BROWSE_MEDIA", "SEARCH_MEDIA");
const CAPABILITIES = ["source_list", "sound_mode_list"];
const KEPT_WHILE_OFF = [...CAPABILITIES, "supported_features", "device_class", "icon", "entity_id"];
const NO_MEDIA = {
  media_content_id: undefined,
  media_content_type: undefined,
  media_title: undefined,
  app_name: undefined,
};
const SPEECH_MS = 3000;

function setVolume(entity: Entity, level: number): void {
  const { step_percent: step, truncates } = entity.profile.volume;
  const percent = truncates ? Math.trunc(level * 100) : step && Math.round((level * 100) / step) * step;
  entity.update({
    attributes: { volume_level: percent === undefined ? level : Math.min(100, Math.round(percent)) / 100 },
  });
}

const stepsVolume = (step: number): EntityService => ({
  needs: [PLAYER.VOLUME_SET, PLAYER.VOLUME_STEP],
  run: (entity) => setVolume(entity, clamp(entity.number("volume_level") + step, 0, 1)),
});

const sets = (
  name: string,
  needs: number,
  kind: ReturnType<typeof field.text | typeof field.flag>,
): EntityService => ({
  fields: { [name]: kind },
  needs: [needs],
  run: (entity, data) => entity.update({ attributes: { [name]: data[name] } }),
});

const ends = (state: string, needs: number): EntityService => ({
  needs: [needs],
  run(entity) {
    entity.physical.url = undefined;
    entity.update({ state, attributes: NO_MEDIA });
  },
});

const skips = (step: number, needs: number): EntityService => ({
  needs: [needs],
  run: (entity) =>
    entity.update({ attributes: { media_track: Math.max(1, entity.number("media_track", 1) + step) } }),
});

const playMedia = service({
  needs: [PLAYER.PLAY_MEDIA],
  fields: {
    media_content_id: field.text(),
    media_content_type: field.text(),
    enqueue: field.choice("play", "next", "add", "replace").optional(),
    announce: field.flag().optional(),
    extra: field.object().optional(),
  },
  async run(entity, { media_content_id: id, media_content_type: type, announce, enqueue, extra }) {
    const fetched = entity.hub.fetcher.probe(id);
    // A player that cannot fetch its media says nothing, and the call succeeds.
    if (fetched && !(await fetched)) return;
    // An announcement plays over the music, which goes on. A player without the feature drops the music.
    if (announce && entity.supports(PLAYER.MEDIA_ANNOUNCE)) return;
    if ((enqueue === "add" || enqueue === "next") && entity.state === "playing") return;
    const told = isRecord(extra?.metadata) ? extra.metadata.title : extra?.title;
    const title = playlistsOf(entity).find((item) => item.media_content_id === id)?.title ?? told ?? id;
    entity.physical.url = undefined;
    entity.update({
      state: "playing",
      attributes: { ...NO_MEDIA, media_content_id: id, media_content_type: type, media_title: title },
    });
    if (!id.startsWith("media-source://tts/")) return;
    entity.after(SPEECH_MS, () => {
      if (entity.state === "playing" && entity.attributes.media_content_id === id)
        entity.update({ state: "idle", attributes: NO_MEDIA });
    });
  },
});

function regroup(leader: Entity, members: string[]): void {
  for (const id of members) leader.hub.entities.get(id)?.update({ attributes: { group_members: members } });
}

/** Joined speakers show what their leader plays, as Sonos and Music Assistant's do. */
function leading(called: EntityService): EntityService {
  return {
    ...called,
    async run(entity, ...rest) {
      await called.run?.(entity, ...rest);
      const [leader, ...followers] = entity.list("group_members");
      const media = Object.fromEntries(Object.keys(NO_MEDIA).map((key) => [key, entity.attributes[key]]));
      for (const id of leader === entity.id ? followers : [])
        entity.hub.entities.get(id)?.update({ state: entity.state, attributes: media });
    },
  };
}

const WHERE = { media_content_id: field.text().optional(), media_content_type: field.text().optional() };

export const mediaPlayer: Domain = {
  states: ["idle", "off", "on", "playing", "paused", "buffering", "standby"],
  attributes: { supported_features: SPEAKER },
  capabilities: CAPABILITIES,
  normalize: ({ state, attributes }) => ({
    state,
    attributes: {
      ...(Number(attributes.supported_features) & PLAYER.GROUPING && { group_members: null }),
      ...(Number(attributes.supported_features) & (PLAYER.VOLUME_SET | PLAYER.VOLUME_STEP) && {
        volume_level: 0.3,
      }),
      ...attributes,
    },
  }),
  present({ state, attributes, profile }) {
    if (state === "off")
      return { state, attributes: Object.fromEntries(KEPT_WHILE_OFF.map((key) => [key, attributes[key]])) };
    const lowBy = profile.volume.reads_low_by_percent;
    if (!lowBy) return { state, attributes };
    return {
      state,
      attributes: {
        ...attributes,
        volume_level: Math.max(0, Math.round(Number(attributes.volume_level) * 100) - lowBy) / 100,
      },
    };
  },
  physical: (entity) => ({
    volume: entity.attributes.is_volume_muted ? 0 : Math.round(entity.number("volume_level") * 1e4) / 100,
    playing: entity.available && entity.state === "playing",
    media: entity.attributes.media_content_id as string | undefined,
  }),
  services: {
    turn_on: {
      needs: [PLAYER.TURN_ON],
      run: (entity) => entity.update(entity.state === "off" ? { state: "idle" } : {}),
    },
    turn_off: ends("off", PLAYER.TURN_OFF),
    toggle: {
      ...toggles(({ state }) => state !== "off", "turn_on", "turn_off"),
      needs: [PLAYER.TURN_ON | PLAYER.TURN_OFF],
    },
    media_play: leading(becomes("playing", PLAYER.PLAY)),
    media_pause: leading(becomes("paused", PLAYER.PAUSE)),
    media_play_pause: {
      ...toggles(({ state }) => state === "playing", "media_play", "media_pause"),
      needs: [PLAYER.PLAY | PLAYER.PAUSE],
    },
    media_stop: leading(ends("idle", PLAYER.STOP)),
    clear_playlist: ends("idle", PLAYER.CLEAR_PLAYLIST),
    media_next_track: skips(1, PLAYER.NEXT_TRACK),
    media_previous_track: skips(-1, PLAYER.PREVIOUS_TRACK),
    media_seek: service({
      needs: [PLAYER.SEEK],
      fields: { seek_position: field.number(0) },
      run: (entity, data) => entity.update({ attributes: { media_position: data.seek_position } }),
    }),
    volume_set: service({
      needs: [PLAYER.VOLUME_SET],
      fields: { volume_level: field.number(0, 1) },
      run: (entity, data) => setVolume(entity, data.volume_level),
    }),
    volume_up: stepsVolume(0.1),
    volume_down: stepsVolume(-0.1),
    volume_mute: sets("is_volume_muted", PLAYER.VOLUME_MUTE, field.flag()),
    shuffle_set: sets("shuffle", PLAYER.SHUFFLE_SET, field.flag()),
    repeat_set: sets("repeat", PLAYER.REPEAT_SET, field.choice("off", "all", "one")),
    select_source: sets("source", PLAYER.SELECT_SOURCE, field.text()),
    select_sound_mode: sets("sound_mode", PLAYER.SELECT_SOUND_MODE, field.text()),
    play_media: leading(playMedia),
    join: leading(
      service({
        needs: [PLAYER.GROUPING],
        fields: { group_members: field.texts() },
        run: (entity, data) =>
          regroup(entity, [...new Set([entity.id, ...entity.list("group_members"), ...data.group_members])]),
      }),
    ),
    unjoin: {
      needs: [PLAYER.GROUPING],
      run(entity) {
        if (entity.list("group_members").indexOf(entity.id) > 0)
          entity.change({ state: "idle", attributes: NO_MEDIA });
        regroup(
          entity,
          entity.list("group_members").filter((id) => id !== entity.id),
        );
        regroup(entity, [entity.id]);
      },
    },
    browse_media: service({
      response: "only",
      fields: WHERE,
      run: (entity, data) => browse(entity, data.media_content_id),
    }),
    search_media: service({
      response: "only",
      needs: [PLAYER.SEARCH_MEDIA],
      fields: { ...WHERE, search_query: field.text(), media_filter_classes: field.texts().optional() },
      run: (entity, data) => search(entity, data.search_query),
    }),
  },
};
