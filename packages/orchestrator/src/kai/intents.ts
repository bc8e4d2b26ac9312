import { HomieError, listOf, quote } from "@homie/core";
import { nearestExperience, readDirection } from "@homie/experiences";
import type { Reply, Request } from "../request.js";
import { titleOf } from "../runs/summary.js";
import { maySee, maySteer, runsConcerned } from "../runs/which-run.js";
import { compose } from "./composing.js";
import type { Desk } from "./desk.js";
import { direct } from "./directing.js";
import { startExperience } from "./starting.js";
import { narrateRequest } from "./storytelling.js";

/** Directions to offer, each as it is said. */
export const DIRECTIONS = [
  "cozier",
  "brighter",
  "dimmer",
  "warmer",
  "cooler",
  "quieter",
  "louder",
  "pause",
  "resume",
  "skip",
  "five more minutes",
  "undo",
];

/** A run that is named by its id must exist for the caller, be theirs to steer, and still play. */
export function assertSteerable({ bridge, book }: Desk, { run: id, caller, text }: Request): void {
  if (id === undefined) return;
  const run = book.get(id);
  if (!run || !maySee(bridge, caller, run))
    throw new HomieError("not_found", `There is no run ${quote(id)} that you can reach.`);
  if (!maySteer(bridge, caller, run))
    throw new HomieError("forbidden", `${titleOf(run)} has devices that you may not change.`);
  if (run.state === "ended" && readDirection(text)?.type !== "undo")
    throw new HomieError("no_run", `${titleOf(run)} has already ended.`);
}

async function start(desk: Desk, request: Request): Promise<Reply> {
  const reply = (await startExperience(desk, request)) ?? (await compose(desk, request));
  if (reply) return reply;
  const { experiences } = desk.library.read();
  const meant = nearestExperience(request.text, experiences);
  const hint = meant
    ? `Did you mean "${meant.name}"?`
    : `There are: ${listOf(experiences.map(({ name }) => name))}.`;
  throw new HomieError("unknown_experience", `No experience is called ${quote(request.text)}. ${hint}`);
}

async function steer(desk: Desk, request: Request): Promise<Reply> {
  const directed = await direct(desk, request);
  // An answer here only says that the run plays elsewhere, which a program would take for success.
  if (directed && directed.outcome !== "answered") return directed;
  if (directed || runsConcerned(desk, request).length === 0) {
    const others = desk.book.active().filter((run) => maySteer(desk.bridge, request.caller, run));
    const choices = listOf(others.map((run) => `${titleOf(run)} (${run.id})`));
    throw new HomieError(
      "no_run",
      choices
        ? `Say which run: ${choices}.`
        : "Nothing is playing that you can steer. Start something first.",
    );
  }
  const composed = await compose(desk, request);
  if (composed) return composed;
  throw new HomieError(
    "unknown_direction",
    `${quote(request.text)} is no direction that Homie knows without a model. Try: ${listOf(DIRECTIONS)}.`,
  );
}

async function narrate(desk: Desk, request: Request): Promise<Reply> {
  const reply = await narrateRequest(desk, request);
  if (reply) return reply;
  const names = desk.library.read().experiences.flatMap(({ name, narrated }) => (narrated ? name : []));
  throw new HomieError("no_run", `No story is playing here. Start one first: ${listOf(names)}.`);
}

/** The one reading of a request whose sender has said what it is for: "Stop!" in a story then stops nothing. */
export const BY_INTENT = { start, steer, narrate };
