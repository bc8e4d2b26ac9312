import type { Mark } from "@homie/core";
import type { Parts } from "../parts.js";
import { planTimeMs, type Run } from "../runs/run.js";

const MIGRATIONS = [
  `CREATE TABLE dashboard_marks (run TEXT NOT NULL, at INTEGER NOT NULL, mark TEXT NOT NULL) STRICT;
   CREATE INDEX dashboard_marks_by_run ON dashboard_marks (run)`,
];

/** Notes fallbacks and changes by hand in the plan's time, which a later pause or skip makes impossible to work out. */
export function recordMarks({ bridge, book, closing }: Parts): void {
  const { store, clock, home, timeline } = bridge;
  store.migrate("dashboard_marks", MIGRATIONS);
  store.history.rule("dashboard_marks", (beforeMs) =>
    store.history.retire("dashboard_marks", "at < ?", beforeMs),
  );
  const add = (run: Run, mark: Omit<Mark, "atMs">): void => {
    const body = JSON.stringify({ ...mark, atMs: Math.round(planTimeMs(run, clock.now())) });
    store.run("INSERT INTO dashboard_marks VALUES (?, ?, ?)", run.id, Math.round(clock.now()), body);
  };

  book.events.on((event) => {
    if (event.type !== "line" || event.line.kind !== "trouble") return;
    const { text } = event.line;
    const devices = Object.keys(event.run.devices).filter((id) => text.includes(home.nameOf(id)));
    add(event.run, { kind: "fallback", text, devices });
  }, closing);
  timeline.events.on(({ type, cue }) => {
    const run = type === "device_released" && book.active().find(({ id }) => id === cue.group);
    if (!run || !run.devices[cue.entityId]) return;
    const text = `${home.nameOf(cue.entityId)} was changed by hand, and left the run.`;
    add(run, { kind: "by_hand", text, devices: [cue.entityId] });
  }, closing);
}

export const marksOf = ({ bridge }: Parts, run: Run): Mark[] =>
  bridge.store
    .all<{ mark: string }>("SELECT mark FROM dashboard_marks WHERE run = ? ORDER BY rowid", run.id)
    .map(({ mark }) => JSON.parse(mark) as Mark);
