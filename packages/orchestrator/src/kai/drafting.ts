import { type Caller, HomieError, messageOf } from "@homie/core";
import {
  type Context,
  checkValues,
  type Device,
  type Experience,
  type Match,
  type Plan,
  partsOf,
  planExperience,
} from "@homie/experiences";
import { settingsFor } from "../config.js";
import { whyStill } from "../home/presence.js";
import { readContext } from "../home/read-context.js";
import { readFurtherDevices } from "../home/read-devices.js";
import { roomNamed } from "../home/rooms.js";
import type { Parts } from "../parts.js";
import type { Request } from "../request.js";
import { outranks, playsMusicOn } from "../runs/run.js";
import { isReplaced } from "../runs/which-run.js";
import type { Desk } from "./desk.js";

type Drafting = Parts & Pick<Desk, "team" | "library" | "memory">;

function chooseSecondRoom(
  { bridge, book }: Parts,
  wanted: string | undefined,
  rooms: readonly string[],
  caller: Caller,
): { room?: string; note?: string } {
  if (!wanted) return {};
  try {
    const room = roomNamed(bridge, wanted, caller);
    const occupant = book.active().find(({ plan }) => plan.rooms[0] === room && !rooms.includes(room));
    return occupant ? { note: `${room} is left to ${occupant.plan.title}.` } : { room };
  } catch (error) {
    // A misspelt second room must not cost someone their wake-up.
    return { note: `The second room in homie.yaml is left out. ${messageOf(error)}` };
  }
}

/** Where a sense has no device only because it is hidden, says how to allow it. */
function hiddenNotes(
  { bridge: { policy } }: Parts,
  { rooms, stage, leftOut }: Plan,
  caller: Caller,
): string[] {
  if (leftOut.length === 0) return [];
  const lacking = [
    ...(stage.lamps.some(({ devices }) => devices.length === 0) ? ["light"] : []),
    ...(stage.speaker && stage.screen ? [] : ["media_player"]),
  ];
  const hidden = policy
    .hidden(caller)
    .filter(
      (entity) =>
        !entity.secondary && lacking.includes(entity.domain) && rooms.includes(entity.room?.name ?? ""),
    );
  return hidden.slice(0, 1).flatMap((entity) => policy.whyHidden(entity, caller) ?? []);
}

/** Music that will end with the run that this one replaces keeps no speaker in use. */
function isFallingSilent(
  { bridge, book }: Parts,
  speaker: Device,
  rooms: readonly string[],
  caller: Caller,
): boolean {
  const source = speaker.leader ?? speaker.id;
  return book
    .active()
    .some((run) => !outranks(run) && playsMusicOn(run, source) && isReplaced(bridge, caller, run, rooms));
}

function contextFor(
  desk: Drafting,
  experience: Experience,
  rooms: readonly string[],
  { caller, scheduled }: Request,
): Context {
  const { bridge, config, team, memory } = desk;
  const context = readContext(bridge, config, caller, rooms);
  const senses = [...experience.phases, ...experience.reactions].flatMap(partsOf).map(({ sense }) => sense);
  const agents = team.further.filter(
    ({ role, pack }) => senses.includes(role) && (!pack || pack === (experience.pack?.name ?? pack)),
  );
  const devices = [
    ...context.devices.map((device) =>
      device.kind === "speaker" || device.kind === "screen"
        ? {
            ...device,
            unreliable: memory.unreliable(device.id),
            playing: device.playing && !isFallingSilent(desk, device, rooms, caller),
          }
        : device,
    ),
    ...readFurtherDevices(bridge, agents, caller, rooms),
  ];
  // A cat, or someone else who is up, must not cost a sleeper the gentle start.
  return {
    ...context,
    devices,
    motionIn: scheduled && experience.purpose === "wake_up" ? [] : context.motionIn,
  };
}

/** An experience of the library, fitted to the household's settings and to the home as it is now. */
export function draftPlan(
  desk: Drafting,
  { experience, parameters }: Match,
  rooms: readonly string[],
  request: Request,
): Plan {
  const { caller, scheduled, alarm } = request;
  const {
    second_room,
    speaker,
    screen,
    without,
    parameters: household = {},
  } = settingsFor(desk.config, experience.id) ?? {};
  const fault = checkValues(experience, household);
  if (fault)
    throw new HomieError(
      "invalid_file",
      `In homie.yaml, under experiences.${experience.id}.parameters: ${fault}`,
    );
  const second = chooseSecondRoom(desk, second_room, rooms, caller);
  const context = contextFor(desk, experience, second.room ? [...rooms, second.room] : rooms, request);
  const plan = planExperience(experience, context, {
    rooms,
    secondRoom: second.room,
    speaker,
    screen,
    camera: alarm?.camera,
    without,
    unattended: scheduled,
    parameters: { ...household, ...parameters, ...(alarm && { what: alarm.what }) },
  });
  const override = desk.library.read().broken.find(({ id }) => id === experience.id);
  const notes = [
    override && `Your own ${experience.name} does not load, so this is the built-in one. ${override.problem}`,
    second.note,
    plan.following && whyStill(desk, plan, caller),
  ];
  return {
    ...plan,
    leftOut: [
      ...plan.leftOut,
      ...notes.filter((note) => note !== undefined),
      ...hiddenNotes(desk, plan, caller),
    ],
  };
}
