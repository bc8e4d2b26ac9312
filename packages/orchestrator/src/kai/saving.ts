import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, foldName, HomieError, messageOf, quote } from "@homie/core";
import { applyTrim, bareMessage, joinLate, readDirection, writeExperience } from "@homie/experiences";
import type { Request } from "../request.js";
import type { Run } from "../runs/run.js";
import type { Desk } from "./desk.js";

/** Writes a run, as it has been directed, into the household's folder. It never replaces a file. Returns the path. */
export async function saveRun(
  { library, controls, wouldAct }: Desk,
  run: Run,
  name: string,
  request: Request,
): Promise<string> {
  const { caller } = request;
  if (caller.kind === "seat" || caller.kind === "client")
    throw new HomieError("forbidden", "Only a person can save an experience.");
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

  const trimmed = applyTrim(run.score, { ...run.trim, without: [], compensation: undefined });
  // A story or a game has no script to keep, so it is saved as it stands now.
  const isLive = run.plan.narrated || run.plan.reactions.length > 0;
  const plan = isLive ? { ...run.plan, phases: [{ name: "active", startMs: 0 }] } : run.plan;
  const text = writeExperience(
    name,
    plan,
    isLive ? joinLate(trimmed, controls.timeMs(run) + 1, 1000) : trimmed,
  );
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
  return path;
}
