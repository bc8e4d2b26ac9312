import { listOf } from "@homie/core";
import { type Cue, isLive } from "@homie/mcp";
import type { Parts } from "../parts.js";

const MIGRATIONS = ["CREATE TABLE task_cues (task TEXT PRIMARY KEY, cues TEXT NOT NULL) STRICT"];

const wasSeen = ({ status, report }: Cue): boolean => status === "done" && report?.status !== "pending";
const hasFailed = ({ status }: Cue): boolean => status === "failed" || status === "dropped";

interface Followed {
  cueIds: readonly string[];
  entityIds: ReadonlySet<string | undefined>;
}

/** A specialist's "done" is only its word. This settles its task by what the devices were seen to do. */
export class Verdicts {
  readonly #open = new Map<string, Followed>();

  constructor(private readonly parts: Parts) {
    const { bridge, closing } = parts;
    bridge.store.migrate("verdicts", MIGRATIONS);
    for (const { task, cues } of bridge.store.all<{ task: string; cues: string }>(
      "SELECT * FROM task_cues",
    )) {
      this.#keep(task, JSON.parse(cues) as string[]);
    }
    bridge.timeline.events.on(({ cue }) => this.#review(({ cueIds }) => cueIds.includes(cue.id)), closing);
    bridge.home.events.on((event) => {
      if (event.type === "connected") this.#review(() => true);
      if (event.type === "state") this.#review(({ entityIds }) => entityIds.has(event.entity.id));
    }, closing);
  }

  follow(taskId: string, cueIds: readonly string[]): void {
    this.#keep(taskId, cueIds);
    this.parts.bridge.store.run(
      "INSERT OR REPLACE INTO task_cues VALUES (?, ?)",
      taskId,
      JSON.stringify(cueIds),
    );
    this.#judge(taskId, cueIds);
  }

  #keep(taskId: string, cueIds: readonly string[]): void {
    const entityIds = new Set(cueIds.map((id) => this.parts.bridge.timeline.cue(id)?.entityId));
    this.#open.set(taskId, { cueIds, entityIds });
  }

  #review(concerns: (followed: Followed) => boolean): void {
    // A verdict could be neither reached nor kept, and throwing would keep the news from other listeners.
    if (this.parts.bridge.store.trouble?.code === "store_damaged") return;
    for (const [taskId, followed] of this.#open) if (concerns(followed)) this.#judge(taskId, followed.cueIds);
  }

  /** An effect with no end never reports, so its lamp counts once it is lit. */
  #isSeenPlaying(cue: Cue): boolean {
    const entity = this.parts.bridge.home.entity(cue.entityId);
    return cue.status === "playing" && cue.endsAt === undefined && entity?.state === "on";
  }

  #judge(taskId: string, cueIds: readonly string[]): void {
    const { bridge, board } = this.parts;
    const cues = cueIds.flatMap((id) => bridge.timeline.cue(id) ?? []);
    const seen = cues.filter((cue) => wasSeen(cue) || this.#isSeenPlaying(cue));
    if (cues.some((cue) => isLive(cue) && !seen.includes(cue))) return;

    const failed = new Set(cues.filter(hasFailed).map((cue) => cue.entityId));
    const followed = new Set(seen.map((cue) => cue.entityId).filter((id) => !failed.has(id)));
    const names = (ids: Set<string>): string => listOf([...ids].map((id) => bridge.home.nameOf(id)));
    const result = [
      followed.size > 0 && `Seen to follow: ${names(followed)}.`,
      failed.size > 0 && `Did not follow: ${names(failed)}.`,
      followed.size + failed.size === 0 &&
        "Its cues were cancelled or replaced before the room was seen to follow.",
    ];
    this.#open.delete(taskId);
    bridge.store.run("DELETE FROM task_cues WHERE task = ?", taskId);
    board.tasks.settle(taskId, followed.size > 0 ? "done" : "failed", result.filter(Boolean).join(" "));
  }
}
