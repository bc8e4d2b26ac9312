import type { Caller } from "@homie/core";
import { HOUSE } from "../ways-in/house/triggers.js";
import { voiceCaller, voiceSection } from "../ways-in/voice/config.js";

/** Whoever speaks through a way in that cannot tell people apart. */
export const HOUSEHOLD = "the household";

const NAMELESS = [HOUSE.name, voiceCaller(voiceSection.parse({})).name];

/** A schedule's caller is its maker, and an agent's is whoever it acts for. */
export function personOf({ name, actsFor = name }: Caller): string {
  return NAMELESS.includes(actsFor) ? HOUSEHOLD : actsFor;
}

/** Who a correction counts for: its maker, unless they or the run's asker could be anyone. */
export function creditedTo(asker: Caller, corrector: Caller | undefined): string {
  const [asked, corrected] = [personOf(asker), corrector ? personOf(corrector) : HOUSEHOLD];
  return asked === HOUSEHOLD || corrected === HOUSEHOLD ? asked : corrected;
}

/** The household's habits are shared by its members, and not by guests or programs. */
export function isTheirs(caller: Caller, person: string): boolean {
  return person === personOf(caller) || (person === HOUSEHOLD && ["owner", "person"].includes(caller.kind));
}
