import type { Store } from "@homie/core";
import type { Entity } from "../../home/entity.js";
import type { Cue } from "../../timeline/cue.js";
import { contentOf } from "../player.js";
import type { Playable } from "../sources/source.js";
import type { MusicData } from "./request.js";

const MIGRATIONS = ["CREATE TABLE our_music (entity_id TEXT PRIMARY KEY, playing TEXT NOT NULL) STRICT"];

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
  /** What to put back when it is stopped. */
  modesBefore: { repeat?: unknown; shuffle?: unknown };
}

export function marksOf(player: Entity, { call, rest, token }: Playable): Record<string, unknown> {
  const marks = LASTING_ATTRIBUTES.filter((name) => player.attributes[name] !== undefined);
  const isOneItem =
    !rest?.length && (token !== undefined || contentOf(player) === call.data?.media_content_id);
  if (isOneItem && contentOf(player) !== undefined) return { media_content_id: contentOf(player) };
  // A folder's queue grows after its first file has started.
  const lasting = marks.filter((name) => !(rest?.length && name === "queue_size"));
  return Object.fromEntries(lasting.map((name) => [name, player.attributes[name]]));
}

/** False once the player shows something that a person, or another program, put on. */
export const isStillOn = (player: Entity, { marks = {} }: Playing): boolean =>
  Object.entries(marks).every(([name, value]) => player.attributes[name] === value);

/** What Homie has put on each speaker. It is stored, so that a stop after a restart still knows what is ours. */
export class OurMusic {
  readonly #playing = new Map<string, Playing>();
  readonly #performances = new Map<string, number>();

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

  isPerforming(entityId: string): boolean {
    return Boolean(this.#performances.get(entityId));
  }
}
