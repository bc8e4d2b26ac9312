import { capitalize, listOf } from "@homie/core";
import type { Context, Device } from "../context.js";
import { isBasicSense, SENSES, type Sense, type Stage } from "../plan.js";
import { isLight } from "./casting.js";
import { spreadSound } from "./spread.js";

// With more, the reply speaks of them together.
const FEW_ROOMS = 3;

/** Where an experience is wanted. Rooms are their real names, devices entity ids. */
export interface Placing {
  rooms: readonly string[];
  /** Its lamps follow behind the others. */
  secondRoom?: string;
  speaker?: string;
  screen?: string;
  camera?: string;
}

/** Why a sense has less than it could, a sentence each. */
export type Lacks = Readonly<Record<Sense, readonly string[]>>;

export const roomsOf = ({ rooms, secondRoom }: Placing): string[] => [
  ...new Set(secondRoom ? [...rooms, secondRoom] : rooms),
];

function lackOf(kind: string, candidates: readonly Device[], room: string, lost: string): string[] {
  if (candidates.some((candidate) => candidate.available)) return [];
  return [
    candidates[0]
      ? `${candidates[0].name} is offline, so ${lost}.`
      : `${room} has no ${kind} that Homie may use, so ${lost}.`,
  ];
}

function lightLacks(room: string, lamps: readonly Device[]): string[] {
  if (lamps.length === 0) return [`${room} has no lamps that Homie may use.`];
  const offline = lamps.flatMap((lamp) => (lamp.available ? [] : lamp.name));
  const working = lamps.filter((lamp) => lamp.available);
  const lacks =
    offline.length > 0 ? [`${listOf(offline, 6)} ${offline.length > 1 ? "are" : "is"} offline.`] : [];
  if (working.length === 0 || working.some((lamp) => lamp.makes === "color")) return lacks;
  const onlySwitch = working.every((lamp) => lamp.makes === "on_off");
  return [
    ...lacks,
    onlySwitch
      ? `The lamps in ${room} only switch on and off, so there are no fades or colours.`
      : `No lamp in ${room} makes colours.`,
  ];
}

/** Nothing outside the rooms asked for is used unless the household names it: someone may be asleep there.
 * With `awaitsLamps`, one that is offline has its part all the same, to join in if it comes back.
 * What is `urgent` takes players that are in use, and does not wait for speakers to join. */
export function setStage(
  { devices, score }: Context,
  placing: Placing,
  { lagMs = 0, awaitsLamps = false, unattended = false, urgent = false } = {},
): { stage: Stage; lacks: Lacks } {
  const rooms = roomsOf(placing);
  const candidates = (kind: "speaker" | "screen"): Device[] => {
    const ofKind = devices.filter((device) => device.kind === kind && !(unattended && device.busy));
    const inRooms = placing.rooms.flatMap((room) => ofKind.filter((device) => device.room === room));
    const freeFirst = inRooms.toSorted(
      (a, b) =>
        Number(a.busy ?? false) - Number(b.busy ?? false) ||
        Number(a.takesNoMedia ?? false) - Number(b.takesNoMedia ?? false) ||
        (a.room === b.room ? Number(a.unreliable ?? false) - Number(b.unreliable ?? false) : 0),
    );
    return [...new Set([...ofKind.filter(({ id }) => id === placing[kind]), ...freeFirst])];
  };
  const screens = candidates("screen");
  const speakers = [...candidates("speaker"), ...screens.filter((device) => device.sounds)];
  const [screen, ...otherScreens] = screens.filter((device) => device.available);
  const moreScreens = placing.rooms.flatMap((room) =>
    room === screen?.room
      ? []
      : (otherScreens.find((its) => its.room === room && (urgent || !its.busy)) ?? []),
  );
  const { notes, ...sound } = spreadSound(speakers, placing.rooms, urgent);
  const lampsIn = (room: string): Device[] =>
    devices.filter((device) => isLight(device) && device.room === room);
  const here = placing.rooms.length > 1 ? "That part of the home" : listOf(placing.rooms);
  return {
    stage: {
      lamps: rooms.map((room) => ({
        devices: lampsIn(room).filter((lamp) => lamp.available || awaitsLamps),
        lagMs: placing.rooms.includes(room) ? 0 : lagMs,
      })),
      ...sound,
      screen,
      moreScreens,
      spareScreens: otherScreens.filter((its) => !moreScreens.includes(its)),
      others: devices.filter(
        ({ of, available, room = "" }) => of && available && placing.rooms.includes(room),
      ),
      camera: placing.camera,
      scoreSensor: score?.sensor,
      hasSleeper: awaitsLamps && unattended,
    },
    lacks: {
      light:
        rooms.length > FEW_ROOMS
          ? lightLacks("that part of the home", rooms.flatMap(lampsIn)).map(capitalize)
          : rooms.flatMap((room) => lightLacks(room, lampsIn(room))),
      sound: [...lackOf("speaker", speakers, here, "there is no sound"), ...notes],
      screen: lackOf("screen", screens, here, "nothing is shown"),
    },
  };
}

export function devicesFor(sense: string, stage: Stage): Device[] {
  const { lamps, speaker, joined = [], apart = [], screen, moreScreens = [], others = [] } = stage;
  if (!isBasicSense(sense)) return others.filter(({ of }) => of?.sense === sense);
  const devices: (Device | undefined)[] = {
    light: lamps.flatMap((room) => room.devices),
    sound: [speaker, ...joined, ...apart],
    screen: [screen, ...moreScreens],
  }[sense];
  return devices.filter((device) => device !== undefined);
}

/** The basic senses, and the further ones that the stage has devices for. */
export const sensesOf = ({ others = [] }: Stage): string[] => [
  ...new Set([...SENSES, ...others.flatMap(({ of }) => of?.sense ?? [])]),
];
