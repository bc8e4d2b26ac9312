import { listOf } from "@homie/core";
import type { Device } from "../context.js";
import type { Stage } from "../plan.js";

type Spread = Pick<Stage, "speaker" | "joined" | "apart"> & { notes: string[] };

const namesOf = (devices: readonly Device[]): string => listOf(devices.map(({ name }) => name));

const inUseNote = (devices: readonly Device[], lost = ""): string =>
  `${namesOf(devices)} ${devices.length > 1 ? "are" : "is"} in use, and left alone${lost}.`;

/** One speaker for each room, from candidates in order of preference. As many as can play in step with the first. */
export function spreadSound(
  candidates: readonly Device[],
  rooms: readonly string[],
  urgent: boolean,
): Spread {
  const working = candidates.filter(({ available }) => available);
  // Whoever asks may have their own room's music replaced, and nobody else's.
  const speaker = working.find(({ playing, room = "" }) => urgent || !playing || rooms.indexOf(room) < 1);
  if (!speaker) return { notes: working.length > 0 ? [inUseNote(working, ", so there is no sound")] : [] };
  const rest = working.filter((other) => other !== speaker);
  const canJoin = (other: Device): boolean => speaker.joins !== undefined && other.joins === speaker.joins;
  const isJoined = (other: Device, to: Device): boolean =>
    to.leader !== undefined && other.leader === to.leader;
  const chosen = rooms.flatMap((room) => {
    const here = rest.filter((other) => other.room === room && !other.takesNoMedia);
    return room === speaker.room ? [] : (here.find(canJoin) ?? here[0] ?? []);
  });
  if (urgent) {
    const heard = [speaker, ...chosen];
    const isFirstOfGroup = (other: Device): boolean =>
      (heard.find((first) => isJoined(other, first)) ?? other) === other;
    return { speaker, apart: chosen.filter(isFirstOfGroup), notes: [] };
  }
  const inUse = chosen.filter((other) => other.playing && !isJoined(other, speaker));
  const free = chosen.filter((other) => !inUse.includes(other));
  const apart = free.filter((other) => !canJoin(other));
  const notes = [
    inUse.length > 0 && inUseNote(inUse),
    apart.length > 0 && `${namesOf(apart)} cannot be joined to ${speaker.name}, so will not be in step.`,
  ];
  return { speaker, joined: free.filter(canJoin), apart, notes: notes.filter((note) => note !== false) };
}
