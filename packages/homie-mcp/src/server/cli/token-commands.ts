import { type Caller, HomieError, quote, systemClock, type Tokens } from "@homie/core";
import type { Command } from "commander";
import type { Settings } from "../../settings.js";
import { localUrl } from "../http/addresses.js";
import { readCategories, splitValues, toQuery } from "../mcp/filter.js";
import { findOwner } from "../owner/record.js";
import { openState } from "../owner/state.js";
import { ownerApi } from "./owner-api.js";
import { homieMcpBin } from "./process.js";

interface AddOptions {
  readOnly?: boolean;
  category?: string[];
  room?: string[];
  person?: boolean;
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const toJson = (value: unknown): string => JSON.stringify(value, null, 2);
const print = (command: Command, data: unknown, text: string): void =>
  console.log(command.optsWithGlobals().json ? toJson(data) : text);

function withTokens<Result>(settings: Settings, work: (tokens: Tokens) => Result): Result {
  const state = openState(settings, systemClock);
  try {
    return work(state.tokens);
  } finally {
    state.close();
  }
}

const toRow = ({ name, kind, scope }: Caller): Record<string, unknown> => ({
  name,
  kind,
  read_only: scope.readOnly === true,
  categories: scope.categories,
  rooms: scope.rooms,
});

function describe({ kind, scope: { readOnly, categories, rooms } }: Caller): string {
  const devices = categories ? categories.join(", ") || "no devices" : "all categories";
  const where = rooms ? `in ${rooms.join(", ")}` : "in every room";
  return `${kind}; ${readOnly ? "reads" : "reads and controls"} ${devices} ${where}`;
}

function toCaller(name: string, { readOnly, category, room, person }: AddOptions): Caller {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}\p{M} ._-]{0,39}$/u.test(name)) {
    throw new HomieError(
      "invalid_input",
      `${quote(name)} cannot name a token. Use up to 40 letters, digits, spaces, dots and dashes.`,
    );
  }
  const scope = { readOnly, categories: readCategories(category ?? []), rooms: splitValues(room ?? []) };
  // An empty shell variable must not make a token for the whole home.
  if ((category && !scope.categories) || (room && !scope.rooms))
    throw new HomieError(
      "invalid_input",
      "--category and --room cannot be blank. Name one, or leave the flag out.",
    );
  return { name, kind: person ? "person" : "client", scope };
}

async function add(settings: Settings, caller: Caller, command: Command): Promise<void> {
  const owner = await findOwner(settings);
  const { rooms } = caller.scope;
  if (rooms && owner?.loaded) await ownerApi(() => settings)("GET", `/owner/filter?${toQuery({ rooms })}`);
  const token = withTokens(settings, (tokens) => tokens.issue(caller));
  const url = `${owner && !owner.detached ? owner.url : localUrl(settings)}/mcp`;
  const http = {
    mcpServers: { homie: { type: "http", url, headers: { Authorization: `Bearer ${token}` } } },
  };
  const env = { HOMIE_CLIENT_TOKEN: token, HOMIE_STATE_DIR: settings.stateDir };
  const args = [homieMcpBin(), "--folder", process.cwd()];
  const stdio = { mcpServers: { homie: { command: process.execPath, args, env } } };
  const paragraphs = [
    `Made the token ${quote(caller.name)} (${describe(caller)}). It is shown only now:`,
    `  ${token}`,
    ...(rooms && !owner?.loaded ? ["Homie is not running, so the rooms' names were not checked."] : []),
    "For a client that connects over HTTP (Claude Code, Cursor):",
    toJson(http),
    "For a client that starts a command (Claude Desktop):",
    toJson(stdio),
  ];
  print(command, { ...toRow(caller), token, url, http, stdio }, paragraphs.join("\n\n"));
}

/** These work on the store itself, so Homie need not be running. */
export function addTokenCommands(program: Command, getSettings: () => Settings): void {
  const token = program.command("token").description("make, list and revoke tokens for MCP clients");
  const subcommand = (usage: string, description: string): Command =>
    token.command(usage).description(description).option("--json", "print JSON");

  subcommand("add <name>", "make a token, and print a client's configuration")
    .option("--read-only", "it may read, and change nothing")
    .option("--category <name>", "only devices of this category (repeatable)", collect)
    .option("--room <name>", "only devices in this room (repeatable)", collect)
    .option("--person", "a person answers this client's questions, and may approve unlocking there")
    .action((name: string, options: AddOptions, command: Command) =>
      add(getSettings(), toCaller(name.trim(), options), command),
    );

  subcommand("list", "list the tokens that work").action((_options: unknown, command: Command) => {
    const callers = withTokens(getSettings(), (tokens) => tokens.list());
    const width = Math.max(0, ...callers.map(({ name }) => name.length));
    const lines = callers.map((caller) => `${caller.name.padEnd(width)}  ${describe(caller)}`);
    print(
      command,
      { tokens: callers.map(toRow) },
      lines.join("\n") || 'No tokens. Make one with "token add NAME".',
    );
  });

  subcommand("revoke <name>", "stop a token at once").action(
    async (name: string, _options: unknown, command: Command) => {
      withTokens(getSettings(), (tokens) => tokens.revoke(name));
      if ((await findOwner(getSettings()))?.storeTrouble === "store_replaced")
        throw new HomieError(
          "store_replaced",
          `The store was replaced while Homie ran, so ${quote(name)} works until you restart Homie.`,
        );
      // A running Homie refuses the token already. This only ends its open streams without a wait.
      await ownerApi(getSettings)("POST", "/owner/revoked").catch(() => {});
      print(command, { revoked: name }, `Revoked ${quote(name)}.`);
    },
  );
}
