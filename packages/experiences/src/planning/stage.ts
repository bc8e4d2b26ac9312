import { listOf } from "@homie/core";
import type { Context, Device } from "../context.js";
import type { Sense } from "../plan.js";
import { isLight } from "./casting.js";

/** Where the household wants an experience to play. Rooms are their real names, devices entity ids. */
export interface Placing {
  room: string;
  secondRoom?: string;
  speaker?: string;
  screen?: string;
}

/** The devices that a run has. */
export interface Stage {
  /** Per room, the first being where it was asked for. */
  lamps: readonly (readonly Device[])[];
  speaker?: Device;
  screen?: Device;
  /** Why a sense has less than it could, a sentence each. */
  lacks: Readonly<Record<Sense, readonly string[]>>;
}

function pickOne(
  kind: "speaker" | "screen",
  candidates: readonly Device[],
  room: string,
  lost: string,
): { device?: Device; lacks: string[] } {
  const device = candidates.find((candidate) => candidate.available);
  if (device) return { device, lacks: [] };
  const [offline] = candidates;
  return {
    lacks: [offline ? `${offline.name} is offline, so ${lost}.` : `${room} has no ${kind}, so ${lost}.`],
  };
}

/** Nothing outside the rooms asked for is used unless the household names it: someone may be asleep there. */
export function setStage({ devices }: Context, placing: Placing): Stage {
  const rooms = placing.secondRoom ? [placing.room, placing.secondRoom] : [placing.room];
  const candidates = (kind: "speaker" | "screen"): Device[] => {
    const ofKind = devices.filter((device) => device.kind === kind);
    return [
      ...ofKind.filter(({ id }) => id === placing[kind]),
      ...rooms.flatMap((room) => ofKind.filter((device) => device.room === room)),
    ];
  };
  const speaker = pickOne("speaker", candidates("speaker"), placing.room, "there is no sound");
  const screen = pickOne("screen", candidates("screen"), placing.room, "nothing is shown");

  const lamps = rooms.map((room) => devices.filter((device) => isLight(device) && device.room === room));
  const offline = lamps.flat().flatMap((lamp) => (lamp.available ? [] : lamp.name));
  const lightLacks = [
    ...rooms.flatMap((room, index) =>
      lamps[index]?.length ? [] : `${room} has no lamps that Homie may use.`,
    ),
    ...(offline.length > 0 ? [`${listOf(offline)} ${offline.length > 1 ? "are" : "is"} offline.`] : []),
  ];
  return {
    lamps: lamps.map((inRoom) => inRoom.filter((lamp) => lamp.available)),
    speaker: speaker.device,
    screen: screen.device,
    lacks: { light: lightLacks, sound: speaker.lacks, screen: screen.lacks },
  };
}

export function devicesFor(sense: Sense, { lamps, speaker, screen }: Stage): string[] {
  const devices = { light: lamps.flat(), sound: [speaker], screen: [screen] }[sense];
  return devices.flatMap((device) => device?.id ?? []);
}
