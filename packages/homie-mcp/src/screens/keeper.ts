import { type Cancel, messageOf, seconds } from "@homie/core";
import { type Entity, isAvailable } from "../home/entity.js";
import type { ToolContext } from "../tools/context.js";
import { isSeen, pictureKey } from "./carry.js";
import { occupantOf, runsDashcast, showsOurPicture } from "./occupant.js";
import type { Screen } from "./screen.js";
import { type UpkeepStep, upkeepRequest } from "./screen-cue.js";
import type { Screens } from "./screens.js";

// Between our page and someone's cast, a device looks idle for a moment.
const SETTLE_MS = seconds(4);
// A device blinks at each new picture.
const SHORTEST_REDRAW_MS = seconds(30);

/** Keeps up what cues have shown: recasts a dropped page, redraws a stale picture, and tells of a late arrival. */
export class Keeper {
  readonly #reviews = new Map<Screen, Cancel>();
  readonly #closing = new AbortController();

  constructor(
    private readonly context: ToolContext,
    screens: Screens,
  ) {
    screens.changed.on((screen) => this.#reviewSoon(screen), this.#closing.signal);
    context.home.events.on((event) => {
      if (event.type !== "state") return;
      const screen = screens.get(event.entity.id);
      if (!screen) return;
      // A page that is killed may leave its socket open. One that lives will connect again.
      if (event.previous && runsDashcast(event.previous) && !runsDashcast(event.entity))
        screen.pages.closeAll();
      this.#reviewSoon(screen);
    }, this.#closing.signal);
  }

  close(): void {
    this.#closing.abort();
    for (const cancel of this.#reviews.values()) cancel();
  }

  #reviewSoon(screen: Screen, delayMs = SETTLE_MS): void {
    const { showing, adapter } = screen.record;
    if (!showing || (!adapter && showing.status === "seen")) return;
    this.#reviews.get(screen)?.();
    this.#reviews.set(
      screen,
      this.context.clock.after(delayMs, () => this.#review(screen)),
    );
  }

  #review(screen: Screen): void {
    this.#reviews.delete(screen);
    const { entityId, showing, adapter, leftAt } = screen.record;
    const entity = this.context.home.entity(entityId);
    if (!showing || screen.turn || !entity || !isAvailable(entity) || this.context.home.trouble) return;
    if (showing.status !== "seen") {
      if (!isSeen(screen)) return;
      screen.setStatus("seen");
      if (showing.status === "missed") this.#play(screen, "confirm");
    } else if (screen.pages.anyOpen) {
      if (leftAt !== undefined) screen.update({ leftAt: undefined });
    } else if (adapter === "picture") this.#reviewPicture(screen, entity);
    else if (adapter === "dashcast") this.#reviewCast(screen, entity);
    // The other devices never drop a page: a person has left it.
    else if (adapter && leftAt === undefined) screen.update({ leftAt: this.context.clock.now() - SETTLE_MS });
  }

  #reviewCast(screen: Screen, entity: Entity): void {
    // Ours is reconnecting, or someone has sent DashCast another page.
    if (runsDashcast(entity)) return;
    const byHand = entity.context.userId !== undefined || entity.context.parentId !== undefined;
    if (occupantOf(entity) === undefined && !byHand) return this.#play(screen, "recast");
    screen.clear();
    screen.update({ leftAt: this.context.clock.now() - SETTLE_MS });
  }

  #reviewPicture(screen: Screen, entity: Entity): void {
    const { picture, record } = screen;
    if (!showsOurPicture(entity, record.link)) {
      if (occupantOf(entity) === undefined || entity.attributes.media_content_id !== undefined)
        screen.clear();
      return;
    }
    const nowMs = this.context.clock.now();
    if (!screen.reading || picture?.of === pictureKey(screen, nowMs)) return;
    const waitMs = (picture?.drawnAt ?? 0) + SHORTEST_REDRAW_MS - nowMs;
    if (waitMs > 0) this.#reviewSoon(screen, Math.min(waitMs, SHORTEST_REDRAW_MS));
    else this.#play(screen, "redraw");
  }

  /** As a cue of the same caller and group, so that it is stopped with them and its outcome is an event. */
  #play({ record: { entityId, showing } }: Screen, step: UpkeepStep["step"]): void {
    if (!showing) return;
    const { id: showingId, content, caller, group } = showing;
    this.context.timeline
      .play([upkeepRequest(entityId, content, { step, showingId })], { caller, group })
      .catch((error: unknown) => this.context.logger.warn(`Cannot keep ${entityId} up: ${messageOf(error)}`));
  }
}
