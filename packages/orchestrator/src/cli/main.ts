import { addBridgeCommands, readConfig, redactor, runProgram, stopSignal, VERSION } from "@homie/mcp";
import { Command } from "commander";
import { addBackupCommands } from "../backup/commands.js";
import { homieConfig } from "../config.js";
import { addMemoryCommands } from "../learning/command.js";
import { addPackCommands } from "../packs/commands.js";
import type { HomieSettings } from "../settings.js";
import { addScheduleCommands } from "../ways-in/schedules/commands.js";
import { addBoardCommands } from "./board-commands.js";
import type { DemoFlags } from "./demo.js";
import { addInitCommand } from "./init/flags.js";
import { addRunCommands } from "./run-commands.js";
import { currentSettings, runningSettings } from "./setting.js";
import type { SimFlags } from "./sim.js";
import type { JsonFlag } from "./terminal.js";

const demo = async (flags: DemoFlags): Promise<void> => (await import("./demo.js")).demo(flags);

async function start(flags: DemoFlags): Promise<void> {
  const settings = currentSettings();
  if (flags.orDemo && !settings.haUrl) return demo(flags);
  const { serve } = await import("./serve.js");
  await serve({ ...flags, settings, config: readConfig(settings, homieConfig), signal: stopSignal() });
}

// Each command imports what it needs when it runs, so that the others start quickly.
export function createProgram(): Command {
  const program = new Command("homie")
    .description('Say "Good Morning", and your room answers.')
    .version(VERSION);
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).option("--json", "print JSON");

  command("start", "run Homie on your Home Assistant")
    .option("--or-demo", "run the demo if HA_URL is not set")
    .option("--once", "in the demo, quit after Good Morning")
    .action(start);
  command("demo", "run Homie on a simulated house, and play Good Morning sped up")
    .option("--once", "quit after Good Morning")
    .action(demo);
  addInitCommand(command("init", "connect your home, and write .env and homie.yaml"));
  command("doctor", "check every connection, and say what to do about each problem").action(
    async (flags: JsonFlag) => (await import("./doctor/doctor.js")).doctor(flags),
  );
  addRunCommands(program);
  addScheduleCommands(program);
  addMemoryCommands(program);
  addPackCommands(program);
  addBackupCommands(program);
  command("dashboard", "print a link that signs a browser in to the dashboard")
    .option("--url <address>", "where that browser reaches Homie; also prints a QR code")
    .option("--sign-out", "sign every browser out instead")
    .action(async (flags: JsonFlag) => (await import("../dashboard/command.js")).dashboardCommand(flags));
  command("preview <words...>", "draw the plan and cues for a request, and change nothing")
    .option("--room <name>", "where it would play")
    .action(async (words: string[], flags: JsonFlag) =>
      (await import("./preview.js")).previewCommand(words.join(" "), flags),
    );
  command("check [paths...]", "check homie.yaml and your experiences, or the given experience files or pack")
    .option("--schema", "print the JSON Schema of an experience file")
    .action(async (paths: string[], flags: JsonFlag) => (await import("./check.js")).check(paths, flags));
  command("sim", "serve a simulated house over Home Assistant's protocol; its token is demo")
    .option("--home <file>", "a home file (default: the demo house)")
    .option("--port <number>", "on 127.0.0.1; 0 picks a free one", "8124")
    .action(async (flags: SimFlags) => (await import("./sim.js")).sim(flags));

  let target: HomieSettings | undefined;
  const own = program.commands.length;
  addBridgeCommands(program, () => target ?? currentSettings());
  for (const shared of program.commands.slice(own))
    shared.hook("preAction", async () => void (target = await runningSettings()));
  addBoardCommands(program);
  return program;
}

function redact(message: string): string {
  const settings = currentSettings();
  return redactor(settings, [settings.anthropicKey, settings.discordToken])(message);
}

/** The `homie` command. It ends the process. */
export const main = (argv: readonly string[]): Promise<never> =>
  runProgram(createProgram(), argv, { redact });
