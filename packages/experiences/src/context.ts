import type { Weekday } from "@homie/core";

export const ROLES = ["main", "accent", "near_screen", "path"] as const;
export type Role = (typeof ROLES)[number];

/** A device as a plan needs to know it. A plug is one only if the household gave it a role. */
export interface Device {
  id: string;
  name: string;
  room?: string;
  kind: "lamp" | "plug" | "speaker" | "screen" | "other";
  available: boolean;
  /** It has kept failing, so another is picked first. */
  unreliable?: boolean;
  /** For a device of a further sense: the sense, and what its agent file calls such a device. */
  of?: { sense: string; sort: string };
  /** For a speaker: speakers with the same value can be joined. */
  joins?: string;
  /** For a speaker that is joined to others: the one that leads them. */
  leader?: string;
  /** For a speaker. */
  playing?: boolean;
  /** For a lamp. */
  makes?: "color" | "white" | "on_off";
  /** For a lamp that is on, in percent. */
  brightness?: number;
  /** For a screen: it is playing something that is not Homie's. */
  busy?: boolean;
  /** For a player that cannot be told what to play. It is the last to be picked. */
  takesNoMedia?: boolean;
  /** For a screen: it can play music beneath its page, as a browser does. */
  sounds?: boolean;
  /** The household's choice. Without one, a role is worked out. */
  role?: Role;
}

/** The moment that a plan is made for. What the home cannot tell is absent. */
export interface Context {
  /** Local time, with its offset. */
  time: string;
  weekday: Weekday;
  minuteOfDay: number;
  /** One of Home Assistant's conditions, such as `cloudy`. */
  weather?: string;
  sunIsUp?: boolean;
  /** The indoor rooms where something moves. */
  motionIn: readonly string[];
  peopleHome?: number;
  sleep?: "asleep" | "poor" | "good";
  /** The sensor that holds the score, and the team's colours if it gives them. */
  score?: { sensor: string; colors?: string };
  devices: readonly Device[];
}

/** Motion in another room may be someone else's, so it counts only where nothing says so. */
export function isSomeoneUp({ motionIn, sleep, peopleHome = 1 }: Context, room: string): boolean {
  if (sleep === "asleep") return false;
  return motionIn.includes(room) || (motionIn.length > 0 && peopleHome <= 1);
}
