import type { Caller } from "@homie/core";
import { bareMessage, isBasicSense } from "@homie/experiences";
import type { Bridge } from "@homie/mcp";
import { roomNamed, senderRoom } from "../home/rooms.js";
import type { Parts } from "../parts.js";
import type { Request } from "../request.js";
import { outranks, type Run } from "./run.js";

// Whoever may stop the light and the music need not also have the thermostat.
const mainDevices = ({ devices }: Run): string[] =>
  Object.entries(devices).flatMap(([id, { sense }]) => (isBasicSense(sense) ? id : []));

export function maySee({ policy, home }: Bridge, caller: Caller, run: Run): boolean {
  return mainDevices(run).every((id) => {
    const entity = home.entity(id);
    return caller.kind === "owner" || !entity || policy.canSee(entity, caller);
  });
}

/** Only someone who could change every lamp, speaker and screen of a run may steer it. */
export function maySteer({ policy, home }: Bridge, caller: Caller, run: Run): boolean {
  return mainDevices(run).every((id) => {
    const entity = home.entity(id);
    return caller.kind === "owner" || !entity || policy.canWrite(entity, caller);
  });
}

/** Whether a new run in these rooms ends this one. Otherwise it only takes the devices that they share. */
export const isReplaced = (bridge: Bridge, caller: Caller, run: Run, rooms: readonly string[]): boolean =>
  rooms.includes(run.plan.rooms[0] ?? "") && maySteer(bridge, caller, run);

/**
 * The runs that a request is about, oldest first: those in the room that it names or comes from,
 * else the sender's own, else the only one. From one room, nobody steers another's run unasked.
 */
export function runsConcerned(
  { bridge, book }: Parts,
  request: Request,
  namedRoom?: string,
  among = book.active(),
): Run[] {
  const { caller, sender } = request;
  const runs = among.filter((run) => (request.run ?? run.id) === run.id && maySteer(bridge, caller, run));
  // "Stop" is for the alarm, wherever it is said, and not for the runs that wait behind it.
  const alarms = runs.filter((run) => outranks(run) && run.state !== "ended");
  if (alarms.length > 0 && (!request.overheard || bareMessage(request.text) === "stop")) return alarms;
  if ((runs.length === 0 || request.run) && !namedRoom) return runs;
  const room = namedRoom ? roomNamed(bridge, namedRoom, caller) : senderRoom(bridge, request);
  const here = runs.filter((run) => run.plan.rooms.includes(room ?? ""));
  if (here.length > 0 || namedRoom || request.room) return here;
  const own = runs.filter((run) => run.sender === sender.id);
  // Talk among people is full of "wait" and "enough".
  const isForHomie = !request.overheard || bareMessage(request.text) === "stop";
  return own.length > 0 || room || runs.length > 1 || !isForHomie ? own : runs;
}
