import type { Caller, Store } from "@homie/core";
import { type HomeFile, House } from "@homie/simulator";
import { type FakeClock, fakeClock } from "#test/support/fake-clock.js";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestBridge } from "#test/support/test-bridge.js";

type EntityFile = NonNullable<HomeFile["entities"]>[number];

export const SPEAKER = "media_player.speaker";

// Home Assistant's feature bits: pause, seek, volume, mute, on, off, play_media, stop, play and repeat.
export const PLAIN = 1 + 2 + 4 + 8 + 128 + 256 + 512 + 4096 + 16_384 + 262_144;

export const speaker = (more: Partial<EntityFile> = {}): EntityFile => ({
  entity_id: SPEAKER,
  name: "Speaker",
  area: "bedroom",
  ...more,
});

/** It can neither search nor browse. */
export const plainSpeaker = (more: Partial<EntityFile> = {}): EntityFile =>
  speaker({ ...more, attributes: { supported_features: PLAIN, ...more.attributes } });

export const inRun = (more: object = {}) => ({ "homie/cue-group": { id: "run", ...more } });
export const ALARM = inRun({ purpose: "wake_up" });

interface Options {
  config?: string;
  env?: Record<string, string>;
  caller?: Caller;
  /** Whether speakers can reach Homie's links. */
  reachable?: boolean;
  at?: string;
}

/** The real bridge and MCP client on a house whose speakers fetch Homie's links from its real routes. */
export async function startSound(
  entities: EntityFile[],
  { reachable = true, at, caller, ...options }: Options = {},
) {
  const clock: FakeClock = fakeClock(at ? Date.parse(at) : undefined);
  let serve: ((url: string, init?: RequestInit) => Response | Promise<Response>) | undefined;
  const fetchMedia = async (url: string, init?: RequestInit) => {
    if (!url.includes("/media/")) return new Response("a radio stream");
    if (!reachable || !serve) throw new Error("No route to host");
    return serve(url, init);
  };
  const house = new House({ home: { entities, time_zone: "UTC" }, clock, fetchMedia });

  async function open(store?: Store) {
    const started = await startTestBridge({ ...options, clock, house, store });
    const { bridge } = started;
    const routes = bridge.features.find((one) => one.tools().some(({ name }) => name === "play_playlist"))!
      .linkRoutes!;
    serve = (url, init) => routes.request(url, init);
    const reports: { type: string; entityId: string; code?: string; note?: string }[] = [];
    bridge.timeline.events.on(({ type, report }) => reports.push({ type, ...report }));
    const mcp = await connectClient(started, { caller });
    const call = (name: string, args: Record<string, unknown>, meta?: Record<string, unknown>) =>
      mcp.call(name, args, meta);
    return {
      ...started,
      call,
      reports,
      routes,
      play: (playlist: string, more: object = {}, meta?: Record<string, unknown>) =>
        call("play_playlist", { speaker: "bedroom", playlist, ...more }, meta),
      stop: (group = "run") => clock.until(bridge.timeline.stopGroup(group), 1000),
      /** The services that reached a device, in order. */
      sent: (id = SPEAKER) =>
        house.commands.filter(({ entityId }) => entityId === id).map(({ service }) => service),
      volumes: (id = SPEAKER) =>
        house.commands
          .filter(({ entityId, service }) => entityId === id && service === "volume_set")
          .map(({ data }) => Math.round(Number(data.volume_level) * 100)),
      heard: (id = SPEAKER) => ({ ...house.physical(id), title: house.entity(id).attributes.media_title }),
    };
  }
  const first = await open();
  return { ...first, restart: () => open(first.store) };
}

/** Makes a player take any bare name and do nothing, as most that cannot look names up do. */
export function ignoreNames(house: House, id = SPEAKER) {
  house.override(id, "play_media", (_, data, builtIn) =>
    String(data.media_content_id).includes("://") ? builtIn() : undefined,
  );
}

/** Gives the house a media folder, in the form that Home Assistant's `media_source` answers in. */
export function addLocalMedia(house: House, paths: string[]) {
  const root = "media-source://media_source";
  house.addCommand("media_source/browse_media", ({ media_content_id: id }) => {
    const folder = String(id).slice(`${root}/local/`.length);
    const prefix = folder && `${folder}/`;
    const names = new Set(
      paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length).split("/")[0]!),
    );
    const children = [...names].map((title) => {
      const isFile = title.includes(".");
      const type = title.endsWith(".m3u") ? "audio/x-mpegurl" : "audio/mpeg";
      const kind = { media_class: isFile ? "music" : "directory", media_content_type: isFile ? type : "" };
      return {
        title,
        media_content_id: `${root}/local/${prefix}${title}`,
        can_play: isFile,
        can_expand: !isFile,
        ...kind,
      };
    });
    return { title: folder, children };
  });
}
