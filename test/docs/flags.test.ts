import type { Command } from "commander";
import { expect, it } from "vitest";
import { createProgram as homieMcp } from "../../packages/homie-mcp/src/server/cli/main.js";
import { createProgram as homie } from "../../packages/orchestrator/src/cli/main.js";
import { COMMANDS } from "./commands.js";
import { COMMANDS_NOT_RUN } from "./exceptions.js";
import { PAGES, read, tokensOf } from "./manual.js";

// Homie's commands also stand inside others: after `sudo`, as a Docker image, or as a path given to `node`.
const CALL =
  /^(?:\w+=\S+ )*(?:npx )?(homie(?:-mcp)?)( .*|$)|bin\/(homie(?:-mcp)?)\.js(.*)|^(?:docker (?:run|exec)|sudo -Hu) .*[ '](homie)( [a-z]+)'?$/;

/** Parses as the real program does, and runs nothing. A mention in a sentence may leave arguments out. */
async function faultIn(line: string, { isMention = false } = {}): Promise<string | undefined> {
  const [name, rest = ""] = CALL.exec(line)?.slice(1).filter(Boolean) ?? [];
  if (!name) return undefined;
  // `--folder` is opened as it is parsed.
  const typed = rest.split(/ [|>&]/)[0]!.replace("/path/to/homie", ".");
  const words = (typed.match(/"[^"]*"|\S+/g) ?? []).filter((word) => word !== "…");
  const program = name === "homie" ? homie() : homieMcp();
  const chosen = new Error("A command was chosen.");
  const disarm = (command: Command) => {
    command.exitOverride().configureOutput({ writeOut() {}, writeErr() {} });
    command.commands.forEach(disarm);
  };
  disarm(program);
  // The first hook runs once the arguments have been checked, and before any action.
  program.hook("preAction", () => Promise.reject(chosen));
  const error = await program.parseAsync(words, { from: "user" }).catch((thrown) => thrown);
  const forgiven = isMention ? /help|missingArgument|optionMissingArgument/ : /helpDisplayed/;
  return error === chosen || forgiven.test(error.code) ? undefined : `${line}: ${error.message}`;
}

const mentions = PAGES.flatMap((page) => tokensOf(page, "codespan").map(({ text }) => text));
const faults = async (found: Promise<string | undefined>[]) => (await Promise.all(found)).filter(Boolean);

it("finds an unknown command, an unknown flag and a missing argument", async () => {
  const wrong = [
    "homie sya hello",
    "sudo -Hu homie sh -c 'homie int'",
    "npx homie say hi --rom Den",
    "homie say",
  ];
  expect(await faults(wrong.map((line) => faultIn(line)))).toHaveLength(wrong.length);
});

it("every command in a block has a real name, flags and arguments", async () => {
  expect(await faults(COMMANDS.map(({ line }) => faultIn(line)))).toEqual([]);
});

it("so has every command that a sentence mentions", async () => {
  expect(await faults([...new Set(mentions)].map((line) => faultIn(line, { isMention: true })))).toEqual([]);
});

it("every npm script that is named exists", () => {
  const { scripts } = JSON.parse(read("package.json"));
  const lines = [...mentions, ...COMMANDS.map(({ line }) => line)];
  const named = lines.flatMap((line) => /^npm run ([\w:-]+)/.exec(line)?.[1] ?? []);
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

it("every reason for not running a command is still needed", () => {
  expect(COMMANDS_NOT_RUN.filter(([pattern]) => !COMMANDS.some(({ line }) => pattern.test(line)))).toEqual(
    [],
  );
});
