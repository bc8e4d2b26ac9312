import type { Store } from "@homie/core";
import { type Entity, hasFeature } from "../../home/entity.js";
import { CAN } from "../../home/players.js";
import type { Cue } from "../../timeline/cue.js";
import { contentOf } from "../player.js";
import type { Playable } from "../sources/source.js";
import type { MusicData } from "./request.js";

const MIGRATIONS = ["CREATE TABLE our_music (entity_id TEXT PRIMARY KEY, playing TEXT NOT NULL) STRICT"];
const MOST_OWN_CALLS = 64;

// These stay the same from one track of a playlist to the next, and change when someone picks other music.
const LASTING_ATTRIBUTES = ["media_playlist", "media_channel", "queue_size", "app_id", "app_name", "source"];

export type Origin = Pick<Cue, "caller" | "group" | "agent" | "purpose" | "speed">;

export const originOf = ({ caller, group, agent, purpose, speed }: Origin): Origin => ({
  caller,
  group,
  agent,
  purpose,
  speed,
});

/** Music that Homie started on one speaker. */
export interface Playing {
  entityId: string;
  origin: Origin;
  data: MusicData;
  playable: Playable;
  startedAt: number;
  /** How the player described it. Absent until it was seen to play. */
  marks?: Record<string, unknown>;
  /** For Music Assistant, whose players show nothing of the playlist. */
  queueLength?: number;
  /** What to put back when it is stopped. */
  modesBefore: { repeat?: unknown; shuffle?: unknown };
}

export function marksOf(player: Entity, { call, rest, token, isLocal }: Playable): Record<string, unknown> {
  const content = contentOf(player);
  const isQueue = Boolean(rest?.length) && hasFeature(player, CAN.enqueue);
  const isOneItem = token
    ? content?.includes(token)
    : !isQueue && (isLocal || content === call.data?.media_content_id);
  if (isOneItem && content !== undefined) return { media_content_id: content };
  const lasting = LASTING_ATTRIBUTES.filter((name) => player.attributes[name] !== undefined)
    // A folder's queue grows after its first file has started.
    .filter((name) => !(isQueue && name === "queue_size"));
  return Object.fromEntries(lasting.map((name) => [name, player.attributes[name]]));
}

/** Whether its marks would show that another playlist had been put on. */
export const isRecognizable = ({ marks = {}, queueLength }: Playing): boolean =>
  queueLength !== undefined || LASTING_ATTRIBUTES.slice(0, 3).some((name) => name in marks);

/** False once the player shows something that a person, or another program, put on. */
export const isStillOn = (player: Entity, { marks = {} }: Playing): boolean =>
  Object.entries(marks).every(([name, value]) => player.attributes[name] === value);

/** What Homie has put on each speaker. It is stored, so that a stop after a restart still knows what is ours. */
export class OurMusic {
  readonly #playing = new Map<string, Playing>();
  readonly #performances = new Map<string, number>();
  #ownCalls: string[] = [];

  constructor(private readonly store: Store) {
    store.migrate("sound", MIGRATIONS);
    for (const row of store.all<{ playing: string }>("SELECT playing FROM our_music")) {
      const playing = JSON.parse(row.playing) as Playing;
      this.#playing.set(playing.entityId, playing);
    }
  }

  all(): Playing[] {
    return [...this.#playing.values()];
  }

  /** What Homie last started on this speaker, whatever it plays now. */
  last(entityId: string): Playing | undefined {
    return this.#playing.get(entityId);
  }

  /** What Homie started on this speaker, if that is still what it has on. */
  on(player: Entity): Playing | undefined {
    const playing = this.last(player.id);
    return playing && isStillOn(player, playing) ? playing : undefined;
  }

  keep(playing: Playing): void {
    this.#playing.set(playing.entityId, playing);
    this.store.run(
      "INSERT OR REPLACE INTO our_music VALUES (?, ?)",
      playing.entityId,
      JSON.stringify(playing),
    );
  }

  forget(entityId: string): void {
    if (this.#playing.delete(entityId)) this.store.run("DELETE FROM our_music WHERE entity_id = ?", entityId);
  }

  /** While `work` runs, whatever these speakers do is our own doing. */
  async performing<Result>(players: readonly Entity[], work: () => Promise<Result>): Promise<Result> {
    const count = (by: number): void => {
      for (const { id } of players) this.#performances.set(id, (this.#performances.get(id) ?? 0) + by);
    };
    count(1);
    try {
      return await work();
    } finally {
      count(-1);
    }
  }

  noteOwnCall(contextId: string): void {
    this.#ownCalls = [...this.#ownCalls.slice(1 - MOST_OWN_CALLS), contextId];
  }

  /** Someone's command through Home Assistant brings a new context. What a device does by itself keeps the last one, or has no author. */
  wasCommanded(before: Entity, { context }: Entity): boolean {
    const isNew = context.id !== before.context.id && !this.#ownCalls.includes(context.id);
    return isNew && (context.userId !== undefined || context.parentId !== undefined);
  }

  isPerforming(entityId: string): boolean {
    return Boolean(this.#performances.get(entityId));
  }
}
