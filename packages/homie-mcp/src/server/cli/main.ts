import { HomieError, quote } from "@homie/core";
import { Command, Option } from "commander";
import { type Environment, readEnvironment, readSettings, type Settings } from "../../settings.js";
import { redactor } from "../logger.js";
import { readFilter, toQuery } from "../mcp/filter.js";
import type { StartReport } from "../relay/detach.js";
import { VERSION } from "../version.js";
import { addBridgeCommands } from "./bridge-commands.js";
import { runProgram } from "./run-program.js";
import { collect } from "./token-commands.js";

interface Flags {
  http?: boolean;
  folder?: string;
  category?: string[];
  room?: string[];
  task?: string;
  tools?: string[];
  detached?: "if-free" | "take-over";
}

const getEnvironment = (): Environment => readEnvironment(process.env, process.cwd());
const getSettings = (): Settings => readSettings(getEnvironment(), process.cwd());

function enter(folder: string | undefined): void {
  try {
    if (folder !== undefined) process.chdir(folder);
  } catch {
    throw new HomieError("invalid_input", `Cannot open the folder ${quote(folder ?? "")}. Check --folder.`);
  }
}

/** Tells the relay that started this process how the start went. It may have gone already. */
function report(outcome: StartReport): Promise<unknown> {
  return new Promise((resolve) =>
    process.connected && process.send ? process.send(outcome, resolve) : resolve(0),
  );
}

// Each way to serve imports only what it needs: a relay never loads the bridge.
async function serve({ http, detached, category, room, task, tools }: Flags): Promise<void> {
  const query = toQuery({ categories: category, rooms: room, task, sets: tools });
  readFilter(query);
  if (!http && !detached) {
    const { relayStdio } = await import("../relay/stdio.js");
    return relayStdio(getSettings(), getEnvironment(), query);
  }
  if (query)
    throw new HomieError(
      "invalid_input",
      `Over HTTP each client has its own filter, in its URL: /mcp?${query}`,
    );
  const { serveHttp } = await import("./serve-http.js");
  if (!detached) return serveHttp(getSettings());
  return serveHttp(getSettings(), {
    detached: { takeOver: detached === "take-over" },
    onListening: () => void report({}),
  });
}

export function createProgram(): Command {
  const program = new Command("homie-mcp")
    .description(
      "An MCP server for Home Assistant. It speaks on standard input and output unless given --http.",
    )
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError("Run homie-mcp --help for its commands and flags.")
    .option("--http", "serve Streamable HTTP at /mcp, on HOMIE_HOST and HOMIE_PORT")
    .option("--folder <path>", "where .env and homie.yaml are (default: the current folder)")
    .option("--category <name>", "list the tools of this category's devices (repeatable)", collect)
    .option("--room <name>", "list the tools of this room's devices (repeatable)", collect)
    .option("--task <words>", "list the tools that suit this task")
    .option(
      "--tools <set>",
      "list a set of tools: default, devices, all or switchboard (repeatable)",
      collect,
    )
    .addOption(new Option("--detached <mode>").choices(["if-free", "take-over"]).hideHelp())
    .hook("preAction", (command) => enter(command.opts<Flags>().folder))
    .action(serve);
  addBridgeCommands(program, getSettings);
  return program;
}

/** The `homie-mcp` command. It ends the process. */
export const main = (argv: readonly string[]): Promise<never> =>
  runProgram(createProgram(), argv, {
    redact: (message) => redactor(getSettings())(message),
    onError: (error) => report({ error }),
  });
