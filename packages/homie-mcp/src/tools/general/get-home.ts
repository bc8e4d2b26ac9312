import { type Caller, defineTool, listOf, localTime, type Tool, type ToolResult } from "@homie/core";
import { z } from "zod";
import { CATEGORIES, categoryOf } from "../../devices/categories.js";
import type { Entity, Room } from "../../home/entity.js";
import { plainLine } from "../../home/policy/describe.js";
import { floorsOf, labelsFor, NO_ROOMS_ADVICE } from "../../home/targets-places.js";
import type { ToolContext } from "../context.js";
import { readStates } from "./get-state.js";
import { READS, withStaleness } from "./reading.js";

const MOST_ROOMS = 60;
const MOST_LABELS = 30;
const MOST_DEVICES = 60;

type Counts = Record<string, number>;

function countByCategory(entities: readonly Entity[]): Counts {
  const counts: Counts = Object.fromEntries(CATEGORIES.map((category) => [category, 0]));
  for (const category of entities.map(categoryOf)) counts[category] = (counts[category] ?? 0) + 1;
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
}

const countsText = (counts: Counts): string =>
  Object.entries(counts)
    .map(([category, count]) => `${count} ${category}`)
    .join(", ");

function moment({ home, clock }: ToolContext) {
  const { iso, weekday } = localTime(clock.now(), home.timeZone);
  return { time: iso, weekday, time_zone: home.timeZone };
}

function describeHome(context: ToolContext, caller: Caller): ToolResult {
  const { home, policy, targets } = context;
  targets.assertLoaded();
  const rooms = policy.rooms(caller);
  const held = new Map<Room | undefined, Entity[]>([undefined, ...rooms].map((room) => [room, []]));
  for (const entity of policy.visible(caller)) held.get(entity.room)?.push(entity);
  const rows = rooms.slice(0, MOST_ROOMS).map((room) => ({
    id: room.id,
    name: room.name,
    ...(room.aliases.length > 0 && { aliases: room.aliases }),
    ...(room.floor && { floor: room.floor.name }),
    holds: countByCategory(held.get(room) ?? []),
  }));
  const data = {
    name: home.config.location_name ?? "Home",
    ...moment(context),
    temperature_unit: home.config.unit_system?.temperature,
    floors: floorsOf(rooms).map((floor) => floor.name),
    rooms: rows,
    total_rooms: rooms.length,
    no_room: countByCategory(held.get(undefined) ?? []),
    labels: labelsFor(policy, caller)
      .slice(0, MOST_LABELS)
      .map((label) => label.name),
    hidden: countByCategory(policy.hidden(caller).filter((entity) => !entity.secondary)),
    read_only: policy.readOnly || caller.scope.readOnly === true,
    ...(home.rooms.length === 0 && { advice: NO_ROOMS_ADVICE }),
  };
  const [unplaced, hidden] = [countsText(data.no_room), countsText(data.hidden)];
  const lines = [
    `${data.name}: ${data.weekday} ${data.time} (${data.time_zone}).`,
    data.advice,
    ...rows.map(
      ({ name, floor, holds }) => `${name}${floor ? ` (${floor})` : ""}: ${countsText(holds) || "nothing"}`,
    ),
    rooms.length > MOST_ROOMS &&
      `More rooms: ${listOf(
        rooms.slice(MOST_ROOMS).map((room) => room.name),
        MOST_ROOMS,
      )}.`,
    unplaced && `No room: ${unplaced}`,
    data.labels.length > 0 && `Labels: ${data.labels.join(", ")}.`,
    hidden &&
      `Hidden from agents: ${hidden}. get_state with a category names them, and says how to allow them.`,
    data.read_only && "You can read this home, and not change it.",
  ];
  const text = lines.flatMap((line) => (line ? plainLine(line) : [])).join("\n");
  return withStaleness(context, { text, data });
}

function describeRoom(context: ToolContext, text: string, caller: Caller): ToolResult {
  const { id, name, floor } = context.targets.room(text, caller);
  const states = readStates(context, { room: text, limit: MOST_DEVICES }, caller);
  const now = moment(context);
  const more = states.data.next_cursor ? " get_state takes it, with this room." : "";
  return {
    text: `${name}${floor ? ` (${floor.name})` : ""}: ${now.weekday} ${now.time}.\n${states.text}${more}`,
    data: { ...now, room: { id, name, floor: floor?.name }, ...states.data },
  };
}

export const getHome = (context: ToolContext): Tool =>
  defineTool({
    name: "get_home",
    description:
      "Start here: local time, floors, rooms and what each holds. With room, its devices and their states.",
    input: z.strictObject({ room: z.string().optional() }),
    annotations: READS,
    run: ({ room }, { caller }) =>
      room ? describeRoom(context, room, caller) : describeHome(context, caller),
  });
