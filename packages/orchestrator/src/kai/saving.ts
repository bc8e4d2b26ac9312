import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, foldName, HomieError, messageOf, quote } from "@homie/core";
import {
  applyTrim,
  bareMessage,
  type Experience,
  joinLate,
  readDirection,
  writeExperience,
} from "@homie/experiences";
import { withoutPackProse } from "../packs/precedence.js";
import type { Request } from "../request.js";
import { outranks, type Run } from "../runs/run.js";
import { spanOf } from "./choosing-rooms.js";
import type { Desk } from "./desk.js";

function textOf({ controls }: Desk, run: Run, name: string, spans: Experience["spans"] | undefined): string {
  const { following, narrated, reactions, pack, title } = run.plan;
  // The score of a run that follows is where someone happened to walk.
  const steps = applyTrim(following?.steps ?? run.score, {
    ...run.trim,
    without: [],
    compensation: undefined,
  });
  // A model trusts the household's files, so a pack's prose stays out of them.
  const plan = pack ? { ...withoutPackProse(run.plan), intention: `Like ${title}.` } : run.plan;
  if (following || (!narrated && reactions.length === 0)) return writeExperience(name, plan, steps, spans);
  // A story or a game has no script to keep, so it is saved as it stands now.
  const standing = joinLate(steps, controls.timeMs(run) + 1, 1000);
  return writeExperience(name, { ...plan, phases: [{ name: "active", startMs: 0 }] }, standing, spans);
}

/** Writes a run, as it has been directed, into the household's folder. It never replaces a file. Returns the reply. */
export async function saveRun(desk: Desk, run: Run, name: string, request: Request): Promise<string> {
  const { library, wouldAct } = desk;
  const { caller } = request;
  if (caller.kind === "seat" || caller.kind === "client")
    throw new HomieError("forbidden", "Only a person can save an experience.");
  if (outranks(run))
    throw new HomieError(
      "forbidden",
      `${run.plan.title} cannot be saved. Change its parameters in homie.yaml.`,
    );
  const folded = foldName(name);
  if (
    !folded ||
    name.length > 60 ||
    bareMessage(name) !== folded ||
    readDirection(name) ||
    (await wouldAct({ ...request, text: name }))
  )
    throw new HomieError(
      "invalid_input",
      `${quote(name)} cannot name an experience. Pick a few plain words, such as "Reading Hour".`,
    );
  const taken = library
    .read()
    .experiences.find((other) => [other.name, ...other.phrases].map(foldName).includes(folded));
  if (taken)
    throw new HomieError("conflict", `${quote(name)} already starts ${taken.name}. Pick another name.`);

  const spans = spanOf(desk, run.plan, caller);
  const text = textOf(desk, run, name, spans);
  const path = join(library.folder, `${folded.replaceAll(" ", "-")}.yaml`);
  try {
    mkdirSync(library.folder, { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    throw new HomieError(
      "not_saved",
      codeOf(error) === "EEXIST"
        ? `${path} exists. Pick another name.`
        : `Cannot write ${path}: ${messageOf(error)}.`,
    );
  }
  const { rooms } = run.plan;
  const more = rooms.length > 1 ? ` It plays in one room: add "in ${rooms.join(" and ")}" for these.` : "";
  return `Saved as ${path}. Say ${quote(name)} to play it${spans ? ` across the ${spans}.` : `.${more}`}`;
}
