import { type Entity, isAvailable } from "../home/entity.js";
import { absent } from "./absence.js";
import type { AdmissionWorld } from "./admission.js";
import { readLevels } from "./levels.js";
import { Track } from "./track.js";

// Below this a lamp was fading out, which says nothing of how it is usually lit.
const LOWEST_LIT = 2;

interface StateChange {
  entity: Entity;
  previous?: Entity;
  /** It happened while Homie was not connected. */
  missed: boolean;
}

/** A track for each device that the timeline has to do with, kept up with what the home reports. */
export class Tracks {
  readonly #tracks = new Map<string, Track>();
  #closed = false;

  constructor(private readonly world: AdmissionWorld) {}

  get(id: string): Track | undefined {
    return this.#tracks.get(id);
  }

  /** Made at first need. */
  for(id: string): Track {
    const track = this.#tracks.get(id) ?? new Track(this.world.home.entity(id) ?? absent(id), this.world);
    this.#tracks.set(id, track);
    if (this.#closed) track.close();
    return track;
  }

  /** Takes up what the store holds from before a restart. */
  resume(): void {
    const { ledger, groups, notes } = this.world;
    for (const cue of ledger.list()) this.for(cue.entityId).add([cue]);
    for (const { cue } of groups.members()) this.for(cue.entityId);
    for (const track of this.#tracks.values()) track.custody.resume();
    for (const id of notes.entityIds) if (notes.of(id).keptFromAdapting) this.for(id);
  }

  resync(): void {
    for (const track of this.#tracks.values()) {
      track.mover.resync();
      track.wake();
    }
  }

  noticeRemoved(): void {
    for (const track of this.#tracks.values())
      if (!this.world.home.entity(track.id)) track.custody.observe(track.entity(), undefined, true);
  }

  /** True if a device with a track has just come back. */
  observe({ entity, previous, missed }: StateChange): boolean {
    const wasAvailable = previous !== undefined && isAvailable(previous);
    if (entity.domain === "light" && entity.state === "off" && wasAvailable) {
      const lastLit = readLevels(previous);
      if ((lastLit.brightness ?? 0) >= LOWEST_LIT) this.world.notes.update(entity.id, { lastLit });
    }
    const track = this.#tracks.get(entity.id);
    track?.custody.observe(entity, previous, missed);
    // After a reconnection nothing is sent until every change has been judged.
    if (!track || missed) return false;
    track.wake();
    return isAvailable(entity) && !wasAvailable;
  }

  close(): void {
    this.#closed = true;
    for (const track of this.#tracks.values()) track.close();
  }
}
