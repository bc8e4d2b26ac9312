import { type Caller, foldName, HomieError, listOf, messageOf, quote } from "@homie/core";
import { devicesFor } from "@homie/experiences";
import type { Entity } from "@homie/mcp";
import { groupOf } from "../runs/observe.js";
import type { Run } from "../runs/run.js";
import { titleOf } from "../runs/summary.js";
import type { Desk } from "./desk.js";

const SENSE_WORDS: readonly [sense: string, RegExp][] = [
  ["sound", /^(music|sound|speakers?)$/],
  ["screen", /^(screens?|tv|display)$/],
];

/** The run's devices in a room of that name, else of that name, else of that sense. Empty leaves the words to others. */
export function devicesNamed({ bridge }: Desk, run: Run, what: string): Entity[] {
  const named = (names: readonly string[]): boolean =>
    names.some((name) => ` ${foldName(name)} `.includes(` ${what} `));
  const devices = Object.keys(run.devices).flatMap((id) => bridge.home.entity(id) ?? []);
  const sense = SENSE_WORDS.find(([, words]) => words.test(what))?.[0];
  const ofSense = devices.filter(
    ({ id }) => sense && devicesFor(sense, run.plan.stage).some((its) => its.id === id),
  );
  const meant = [
    // "Not the TV" is not about the TV Backlight, nor "no music" about the Music Room.
    ofSense,
    devices.filter(({ room }) => room && named([room.name, ...room.aliases])),
    devices.filter(({ name, aliases }) => named([name, ...aliases])),
  ].find((found) => found.length > 0);
  if (meant || run.plan.narrated) return meant ?? [];
  throw new HomieError(
    "unknown_target",
    `Nothing called ${quote(what)} is in ${titleOf(run)}. It has ${listOf(devices.map(({ name }) => name))}.`,
  );
}

/**
 * Stops the run's music on those of these that are its speakers, and gives the ones that fall silent. One that
 * plays in a group with a speaker that stays is taken out of it; if it leads that group, it has to play on.
 */
export function silence({ bridge, controls }: Desk, run: Run, ids: readonly string[]): Promise<string[]> {
  const calls = ids.flatMap((id) => {
    const [record, group] = [run.devices[id], groupOf(bridge.home.entity(id))];
    if (!record || record.left || (record.sense !== "sound" && !record.track)) return [];
    if (group.every((member) => ids.includes(member))) return { id, tool: "stop_music" };
    return group[0] === id ? [] : { id, tool: "ungroup_speaker" };
  });
  return controls.sendToSpeakers(run, calls);
}

/** For a run that was paused: once it plays again, so does its music. The reply does not wait for a music service. */
export function restoreMusic({ controls, book, closing }: Desk, run: Run): void {
  if (run.state !== "playing") return;
  controls
    .replay(run, "Bring the music back", ["sound"], -1)
    .catch((error: unknown) => closing.aborted || book.trouble(run, controls.kai, messageOf(error)));
}

export async function leaveOut(
  desk: Desk,
  run: Run,
  devices: readonly Entity[],
  caller: Caller,
): Promise<string | undefined> {
  if (devices.length === 0) return undefined;
  const ids = devices.map(({ id }) => id);
  // Its cues go first, or a playlist switch could start it again.
  await desk.controls.cancelCues(run, ids, caller);
  const silenced = await silence(desk, run, ids);
  await desk.controls.leaveOut(run, ids, caller);
  const isOne = devices.length === 1;
  const how =
    silenced.length === 0
      ? isOne
        ? "stays as it is"
        : "stay as they are"
      : silenced.length === ids.length
        ? isOne
          ? "falls silent"
          : "fall silent"
        : "the music there stops";
  return `${listOf(devices.map(({ name }) => name))} ${isOne ? "leaves" : "leave"} the run, and ${how}.`;
}
