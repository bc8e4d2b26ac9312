import { codeOf, messageOf } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { Outcome } from "./cue.js";

export const MOST_TRIES = 3;

/** How long to wait after so many tries. Someone is waiting for a direct call's answer. */
export const backoffMs = (tries: number, direct: boolean): number => (direct ? 250 : 1000) * 3 ** (tries - 1);

const PASSING = ["home_assistant_error", "unknown_error", "timeout", "unavailable", "no_response"];

/** Whether the same call might work a moment later. */
export const isPassing = (code: string | undefined): boolean =>
  PASSING.includes(code ?? "") || isDisconnection(code);

export const isDisconnection = (code: string | undefined): boolean =>
  code === "disconnected" || code === "connection_lost";

export const failure = (error: unknown): Outcome => ({
  status: "failed",
  code: codeOf(error),
  note: messageOf(error),
});

function whyUnavailable({ name, domain, platform }: Entity): string {
  if (platform !== "homie") return `${name} is unavailable. Check its power and its connection.`;
  // The only devices that live in Homie are phones and browser screens.
  return domain === "phone"
    ? `${name} has no notify service in Home Assistant. Check its name under "haptics" in homie.yaml.`
    : `${name} is unavailable, because its page is not open. Open its link in the browser: \`homie screen link\` prints it.`;
}

export const unavailable = (entity: Entity): Outcome => ({
  status: "failed",
  code: "unavailable",
  note: whyUnavailable(entity),
});

export const noResponse = ({ name }: Entity): Outcome => ({
  status: "failed",
  code: "no_response",
  note: `Home Assistant took the command, but ${name} was not seen to obey. Check its power and its connection.`,
});

/** For a cue that ends with no more said to the device. */
export const leftAlone = (code: string, note: string): Outcome => ({ status: "unchanged", code, note });

export const SUPERSEDED = leftAlone("superseded", "A newer cue took over.");
export const SILENT = leftAlone("silent", "Nothing was playing, so the volume was left alone.");
export const NOT_SEEN_YET: Outcome = {
  status: "pending",
  note: "Sent, but the device has not reported it yet.",
};
