import {
  colorToHex,
  type LampView,
  OWNER,
  type PlayerView,
  type RoomView,
  type ScreenView,
} from "@homie/core";
import { categoryOf, type Entity, memberIds, type Room, readLevels, screensOf } from "@homie/mcp";
import type { Parts } from "../../parts.js";
import { isOffline, isOurs, trackOf } from "../../runs/observe.js";

/** For a lamp that reports no colour. */
export const PLAIN_WHITE = { kelvin: 2900 };

function lampView(lamp: Entity): LampView {
  const { brightness = lamp.state === "on" ? 100 : 0, color = PLAIN_WHITE } = readLevels(lamp);
  const percent = brightness > 0 ? Math.max(1, Math.round(brightness)) : 0;
  return {
    id: lamp.id,
    name: lamp.name,
    brightness: percent,
    color: colorToHex(color),
    offline: isOffline(lamp),
  };
}

function playerView(player: Entity, view: ScreenView | undefined, content: string | undefined): PlayerView {
  const { id, name, state, attributes } = player;
  const { volume } = readLevels(player);
  const app = typeof attributes.app_name === "string" ? attributes.app_name : undefined;
  return {
    id,
    name,
    state,
    kind: categoryOf(player) === "display" ? "screen" : "speaker",
    title: trackOf(player) ?? (isOurs(player) ? content : app),
    volume: volume === undefined ? undefined : Math.round(volume),
    // A picture is behind the screen's own link.
    view: view && {
      ...view,
      cards: view.cards.map((card) => (card.kind === "image" ? { ...card, src: undefined } : card)),
    },
  };
}

interface Place {
  room: Room | undefined;
  ids: string[];
  /** What `view` was made from. Entities never change, so the same objects mean the same view. */
  madeFrom: unknown[];
  view?: RoomView;
}

/** The rooms with their lamps, speakers and screens, as far as policy exposes them. */
export class Rooms {
  #places: Place[] = [];
  #shown = new Set<string>();
  #layout = "";

  constructor(private readonly parts: Parts) {}

  shows(entityId: string): boolean {
    return this.#shown.has(entityId);
  }

  read(): RoomView[] {
    const { home, features } = this.parts.bridge;
    const screens = screensOf(features);
    const runs = this.parts.book.active();
    this.#survey();
    return this.#places.map((place) => {
      const entities = place.ids.flatMap((id) => home.entity(id) ?? []);
      const players = entities.filter(({ domain }) => domain === "media_player");
      const views = players.map(({ id }) => screens?.viewOn(id));
      const contents = players.map(({ id }) => runs.find((run) => run.devices[id])?.devices[id]?.track);
      const madeFrom = [...entities, ...views, ...contents];
      if (place.view && madeFrom.every((part, index) => part === place.madeFrom[index])) return place.view;
      place.madeFrom = madeFrom;
      place.view = {
        id: `room:${place.room?.id ?? ""}`,
        name: place.room?.name ?? "No room",
        floor: place.room?.floor?.name,
        isRoom: place.room !== undefined,
        lamps: entities.filter(({ domain }) => domain !== "media_player").map(lampView),
        players: players.map((player, index) => playerView(player, views[index], contents[index])),
      };
      return place.view;
    });
  }

  #survey(): void {
    const { bridge, book } = this.parts;
    // A plug is a lamp while a run uses it as one.
    const plugs = book
      .active()
      .flatMap(({ devices }) => Object.keys(devices).filter((id) => id.startsWith("switch.")));
    const layout = [bridge.home.layoutVersion, ...plugs].join();
    if (layout === this.#layout) return;
    this.#layout = layout;
    const devices = bridge.policy
      .visible(OWNER)
      .filter(
        ({ id, domain, secondary }) =>
          plugs.includes(id) || (!secondary && (domain === "light" || domain === "media_player")),
      );
    const ids = new Set(devices.map(({ id }) => id));
    // A group is shown only where it stands for bulbs that are not.
    const shown = devices.filter((device) => !memberIds(device).some((id) => ids.has(id)));
    const places = new Map<string | undefined, Place>(
      [...bridge.policy.rooms(OWNER), undefined].map((room) => [room?.id, { room, ids: [], madeFrom: [] }]),
    );
    for (const { id, room } of shown) places.get(room?.id)?.ids.push(id);
    this.#places = [...places.values()].filter((place) => place.room ?? place.ids.length > 0);
    this.#shown = new Set(shown.map(({ id }) => id));
  }
}
