import { join } from "node:path";
import { HomieError, silentLogger, systemClock } from "@homie/core";
import { findOwner, openState, readConfig } from "@homie/mcp";
import { addSwitchboardCommands, type Connect, type OpenLocal, Switchboard } from "@homie/switchboard";
import type { Command } from "commander";
import { homieConfig } from "../config.js";
import { currentEnvironment, currentSettings, runningSettings } from "./setting.js";

const connect: Connect = async () => {
  const owner = await findOwner(await runningSettings());
  // `homie-mcp` alone has no switchboard.
  const hasBoard =
    owner &&
    (await fetch(`${owner.url}/agents`, { headers: { authorization: `Bearer ${owner.token}` } })).status !==
      404;
  if (!owner || !hasBoard)
    throw new HomieError("not_running", 'Homie is not running. Start it with "homie start".');
  // With its own token in HOMIE_TOKEN, a seat speaks as itself.
  return { url: owner.url, token: currentEnvironment().HOMIE_TOKEN ?? owner.token };
};

const openLocal: OpenLocal = async () => {
  const settings = currentSettings();
  const config = readConfig(settings, homieConfig).switchboard;
  const state = openState(settings, systemClock);
  const notifyOwner = (): Promise<void> =>
    Promise.reject(new HomieError("not_running", "Homie is not running."));
  const board = new Switchboard({
    ...state,
    clock: systemClock,
    logDir: join(settings.stateDir, "switchboard"),
    config,
    logger: silentLogger,
    notifyOwner,
  });
  const close = (): void => {
    board.close();
    state.close();
  };
  return { board, url: `http://${settings.host}:${settings.port}`, close };
};

export const addBoardCommands = (program: Command): void =>
  addSwitchboardCommands(program, connect, openLocal);
