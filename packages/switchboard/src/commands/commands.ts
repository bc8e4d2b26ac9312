import type { Command } from "commander";
import { z } from "zod";
import { TOPICS } from "../journal.js";
import { OPERATIONS } from "../operations/all.js";
import { type Data, fieldSchema, type Operation } from "../operations/operation.js";
import { importOperation } from "../operations/owner.js";
import { type Client, type Connect, call, type OpenLocal, remoteClient, withAnyClient } from "./client.js";
import { importFiles } from "./import.js";
import { forTerminal, mcpConfigFor, print, printJson } from "./output.js";
import { type TailOptions, tail } from "./tail.js";

const FAMILIES: Record<string, string> = {
  seat: "Give outside agents seats, see who is active, and control agents",
  board: "Send and read the agents' messages",
  task: "Hand out tasks and follow them",
  notes: "Keep and search the agents' notes",
};

const addItems = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((item) => item.trim()),
];

function addFlag(command: Command, input: z.ZodObject, key: string): void {
  const flag = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const schema = fieldSchema(input, key);
  const help = helpFor(input, key);
  if (schema instanceof z.ZodArray) command.option(`--${flag} <list>`, help, addItems);
  else if (!(schema instanceof z.ZodBoolean))
    command.option(`--${flag} <${schema instanceof z.ZodNumber ? "number" : "value"}>`, help);
  else command.option(`--${flag}`, help).addOption(command.createOption(`--no-${flag}`).hideHelp());
}

function helpFor(input: z.ZodObject, key: string): string {
  const schema = fieldSchema(input, key);
  const item = schema instanceof z.ZodArray ? schema.element : schema;
  const { description = "" } = (input.shape[key] ?? {}) as { description?: string };
  const choices = item instanceof z.ZodEnum ? item.options.map(String) : [];
  return choices.every((choice) => description.includes(choice))
    ? description
    : `${description} (${choices.join(", ")})`;
}

/** Declares the command's arguments and flags, and returns a reader of the input that they make. */
function declareInput(command: Command, { input }: Operation, usage: readonly string[]): () => Data {
  const keys = usage.map((argument) => argument.replace(/\W/g, ""));
  usage.forEach((argument, index) => command.argument(argument, helpFor(input, keys[index] ?? "")));
  for (const key of Object.keys(input.shape)) if (!keys.includes(key)) addFlag(command, input, key);
  return () => {
    const { json: _json, ...flags } = command.opts();
    const given = keys.map((key, index): [string, unknown] => [key, command.processedArgs[index]]);
    return {
      ...flags,
      ...Object.fromEntries(given.filter(([, value]) => !Array.isArray(value) || value.length > 0)),
    };
  };
}

function show(operation: Operation, data: Data, url: string, json: boolean): void {
  const setUp = typeof data.token === "string" ? mcpConfigFor(url, data.token) : undefined;
  const next = typeof data.next === "string" ? forTerminal(data.next) : undefined;
  if (json) printJson({ ...data, mcpConfig: setUp?.mcpConfig });
  else print([operation.render({ ...data, next }), setUp?.advice].filter(Boolean).join("\n\n"));
}

/** Adds `seat`, `board`, `task` and `notes`: a command for each operation. A failure throws a `HomieError`. */
export function addSwitchboardCommands(program: Command, connect: Connect, openLocal: OpenLocal): void {
  const families = new Map(
    Object.entries(FAMILIES).map(([name, about]) => [name, program.command(name).description(about)]),
  );
  const leaf = (family: string, name: string, description: string): Command =>
    (families.get(family) ?? program)
      .command(name)
      .description(forTerminal(description))
      .option("--json", "Print JSON");

  for (const operation of OPERATIONS) {
    const [family = "", name = "", ...usage] = operation.command.split(" ");
    const command = leaf(family, name, operation.description);
    const wantsJson = (): boolean => command.optsWithGlobals().json === true;
    if (operation === importOperation) {
      command
        .argument(usage.join(" "), "Log files, oldest first, or the folder that holds them")
        .action(async (paths: string[]) => {
          const report = await withAnyClient(connect, openLocal, (client) => importFiles(client, paths));
          show(operation, { ...report }, "", wantsJson());
          if (report.problems.length > 0) process.exitCode = 1;
        });
      continue;
    }
    const readInput = declareInput(command, operation, usage);
    const run = async (client: Client): Promise<void> =>
      show(operation, await call(client, operation, readInput()), client.url, wantsJson());
    const needsNoAgents = family === "seat" && operation.only !== "coordinator";
    command.action(async () =>
      needsNoAgents ? withAnyClient(connect, openLocal, run) : run(await remoteClient(connect)),
    );
  }

  leaf("board", "tail", "Print the latest messages, then follow the switchboard live.")
    .option("--agent <seat>", "Only what concerns this seat")
    .option("--channel <name>", "Only this channel's messages")
    .option("--topics <list>", `What to follow (${TOPICS.join(", ")})`, "messages")
    .option("-n, --lines <number>", "How many earlier messages to print first", "10")
    .action(async (_options, command: Command) =>
      tail(await remoteClient(connect), command.optsWithGlobals<TailOptions>()),
    );
}
