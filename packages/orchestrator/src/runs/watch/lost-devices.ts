import { listOf } from "@homie/core";
import type { Trim } from "@homie/experiences";
import { isOffline } from "../observe.js";
import type { Watch } from "./watch.js";

/** One dead lamp is made up for. With a second gone from its room, by any cause, someone wants dark. */
function wantedCompensation({ run, bridge }: Watch): Trim["compensation"] {
  if (!run.plan.compensates) return undefined;
  for (const { devices } of run.plan.stage.lamps) {
    const isGone = (id: string): boolean =>
      run.devices[id]?.left === "offline" ||
      (run.devices[id]?.left === "by_hand" && bridge.home.entity(id)?.state !== "on");
    const [lost, second] = devices.filter(({ id }) => isGone(id));
    const by = devices
      .filter(({ id, makes }) => makes !== "on_off" && !run.devices[id]?.left)
      .map(({ id }) => id);
    if (lost && !second && run.devices[lost.id]?.left === "offline" && by.length > 0)
      return { lost: lost.id, by };
  }
  return undefined;
}

/** Tells of devices that go offline and come back, and has the other lamps make up for a dead one. */
export function watchLostDevices(watch: Watch): void {
  const { run, bridge, book, controls, team, signal } = watch;

  let owesReplay = false;

  const review = (cameBack: boolean): void => {
    const rejoined = cameBack || owesReplay;
    owesReplay = rejoined && run.state !== "playing";
    const [before, wanted] = [run.trim.compensation, wantedCompensation(watch)];
    const changed = before?.lost !== wanted?.lost;
    if (run.state !== "playing" || (!changed && !rejoined)) return;
    run.trim = { ...run.trim, compensation: wanted };
    if (changed && wanted)
      book.trouble(
        run,
        team.kai,
        `${listOf(wanted.by.map((id) => bridge.home.nameOf(id)))} brightened to make up for ${bridge.home.nameOf(wanted.lost)}.`,
      );
    if (changed && !wanted)
      book.note(
        run,
        team.kai,
        "decision",
        rejoined
          ? "The lamps go back to the plan."
          : "A second lamp has gone, so someone may want dark. The rest go back to the plan.",
      );
    watch.attempt(
      controls.replay(
        run,
        wanted ? `Make up for ${bridge.home.nameOf(wanted.lost)}` : "Go back to the plan",
        ["light"],
      ),
    );
  };

  // What came back while Homie was down sent no event that it heard.
  const returned = Object.entries(run.devices).filter(
    ([id, { left }]) => left === "offline" && !isOffline(bridge.home.entity(id)),
  );
  for (const [, device] of returned) device.left = undefined;
  if (returned.length > 0) review(true);
  book.events.on(
    (event) => event.run === run && event.type === "retimed" && owesReplay && review(false),
    signal,
  );
  bridge.timeline.events.on(
    ({ type, cue }) => type === "device_released" && cue.group === run.id && review(false),
    signal,
  );
  bridge.home.events.on((event) => {
    const device = event.type === "state" ? run.devices[event.entity.id] : undefined;
    if (event.type !== "state" || !device) return;
    const { entity } = event;
    const [lost, back] = [isOffline(entity) && !device.left, !isOffline(entity) && device.left === "offline"];
    // An effect with no end never reports, so its lamp's own change is the evidence.
    if (device.sense === "light" && !device.left && entity.state === "on") device.followed = true;
    if (lost || back) device.left = lost ? "offline" : undefined;
    if (lost) book.trouble(run, team.kai, `${entity.name} went offline.`);
    if (back) book.note(run, team.kai, "decision", `${entity.name} is back.`);
    if (device.sense === "light" && (lost || back || device.left === "by_hand")) review(back);
  }, signal);
}
