import { type FailingView, type HabitView, HomieError, type MemoryView } from "@homie/core";
import type { Command } from "commander";
import { callHomie } from "../cli/setting.js";
import { type JsonFlag, plain, print } from "../cli/terminal.js";
import type { Forgetting, Forgotten } from "./recall.js";

const habitText = ({ title, room, person, lines, corrected, runs }: HabitView): string =>
  [
    `${title} in ${room}, for ${person} (${corrected} of ${runs} ${runs === 1 ? "run" : "runs"} corrected)`,
    ...lines,
  ].join("\n  ");

const failingText = ({ name, source, failures, retryAt }: FailingView): string =>
  `! ${source ? `${source} on ${name}` : name} failed ${failures} times in a row, and is tried after the others until ${new Date(retryAt).toDateString()}.`;

function describe({ enabled, keptDays, habits, failing }: MemoryView): string {
  const lines = [...habits.map(habitText), ...failing.map(failingText)];
  if (!enabled) return [...lines, "Learning is off in homie.yaml, so nothing is used or added."].join("\n");
  if (lines.length === 0)
    return "Nothing is learnt yet. Correct an experience the same way three times, and it starts that way.";
  return [
    ...lines,
    "",
    `Each run is remembered for ${keptDays} days. "homie memory forget --help" says how to forget.`,
  ].join("\n");
}

async function forget(words: string[], { json, ...flags }: JsonFlag & Forgetting): Promise<void> {
  const which = { ...flags, experience: words.join(" ") || undefined };
  if (!Object.values(which).some(Boolean))
    throw new HomieError(
      "invalid_input",
      'Say what to forget: an experience such as "Movie Mode", --room, --person, --device or --all.',
    );
  const forgotten = await callHomie<Forgotten>("POST", "/learning/forget", which);
  print({ json }, forgotten, () => plain(forgotten.reply));
}

export function addMemoryCommands(program: Command): void {
  const memory = program
    .command("memory")
    .description("show what Homie has learnt from corrections, or forget it");
  memory
    .command("show", { isDefault: true })
    .description("list each person's habits, and the devices that keep failing")
    .option("--json", "print JSON")
    .action(async (flags: JsonFlag) => {
      const view = await callHomie<MemoryView>("GET", "/learning");
      print(flags, view, () => plain(describe(view)));
    });
  memory
    .command("forget [experience...]")
    .description("forget whatever fits all that you name")
    .option("--room <name>", "in this room")
    .option("--person <name>", 'this person\'s, as "homie memory" names them')
    .option("--device <name>", "this device's failures")
    .option("--all", "everything, of everyone")
    .option("--json", "print JSON")
    .action(forget);
}
