import type { Command } from "commander";
import type { Settings } from "../../settings.js";
import { addTokenCommands } from "./token-commands.js";

/** The commands that `homie` and `homie-mcp` share. Settings are read only when one runs. */
export function addBridgeCommands(program: Command, getSettings: () => Settings): void {
  addTokenCommands(program, getSettings);
}
