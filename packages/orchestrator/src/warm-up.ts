import { messageOf, OWNER, sleep } from "@homie/core";
import type { Desk } from "./kai/desk.js";
import { findMatch } from "./kai/starting.js";
import type { Request } from "./request.js";
import { namesToKeep } from "./ways-in/schedules/making.js";
import { readTiming } from "./ways-in/schedules/read-timing.js";

// Between the pieces, cues play and clients are answered.
const PAUSE_MS = 50;

const saying = (text: string): Request => ({ text, caller: OWNER, sender: { id: OWNER.name } });

function draftOne(desk: Desk): void {
  const request = saying(desk.library.read().experiences[0]?.name ?? "");
  const match = findMatch(desk, request);
  const room = desk.bridge.home.entities().find(({ domain, room }) => domain === "light" && room)?.room;
  if (match && room) desk.planner.draft(match, [room.name], request);
}

/** Reads, indexes and compiles what a first request would otherwise wait for. It changes and records nothing. */
export async function warmUp(desk: Desk): Promise<void> {
  const { bridge, closing } = desk;
  const readForTime = (): unknown => readTiming("wake me at seven on weekdays", namesToKeep(desk));
  const pieces = [
    readForTime,
    // V8 compiles a pattern again on its second use.
    readForTime,
    () => bridge.targets.exactly("lamp", OWNER),
    () => draftOne(desk),
    () => desk.wouldAct(saying("dim the lights to 30")),
  ];
  for (const piece of pieces) {
    await sleep(bridge.clock, PAUSE_MS, closing);
    if (closing.aborted) return;
    try {
      await piece();
    } catch (error) {
      bridge.logger.debug(`Warming up failed: ${messageOf(error)}`);
    }
  }
}
