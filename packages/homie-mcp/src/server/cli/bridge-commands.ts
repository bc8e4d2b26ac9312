import type { Command } from "commander";
import { addAccessCommands } from "../../home/policy/commands.js";
import { addScreenCommands } from "../../screens/commands.js";
import type { Settings } from "../../settings.js";
import { ownerApi } from "./owner-api.js";
import { withStoredAudit } from "./stored-audit.js";
import { addTokenCommands } from "./token-commands.js";

/** The commands that `homie` and `homie-mcp` share. Settings are read only when one runs. */
export function addBridgeCommands(program: Command, getSettings: () => Settings): void {
  addTokenCommands(program, getSettings);
  const api = ownerApi(getSettings);
  addAccessCommands(program, withStoredAudit(api, getSettings));
  addScreenCommands(program, api);
}
