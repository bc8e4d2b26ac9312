import { execFileSync } from "node:child_process";
import { messageOf } from "@homie/core";
import type { Command } from "commander";
import { vi } from "vitest";
import { createProgram } from "../../packages/orchestrator/src/cli/main.js";

const SETTING = /^(HOMIE|HA|HF|ANTHROPIC|DISCORD)_/;

const withoutExits = (command: Command): void => command.exitOverride().commands.forEach(withoutExits);

/** Runs a `homie` line as its bin would, without the cost of starting one. One at a time: it borrows this process. */
export async function runInProcess(line: string, folder: string, env: Record<string, string>) {
  const split = execFileSync("bash", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8", cwd: folder });
  const words = split.split("\0").slice(1, -1);
  const program = createProgram();
  withoutExits(program);

  let output = "";
  const spies = [
    vi.spyOn(console, "log").mockImplementation((text) => (output += `${text}\n`)),
    vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((output += String(text)))),
  ];
  // A developer's own keys must not reach a command such as `doctor`.
  for (const name of Object.keys(process.env)) if (SETTING.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const before = process.cwd();
  process.chdir(folder);
  try {
    await program.parseAsync(words, { from: "user" });
    return { code: Number(process.exitCode ?? 0), output };
  } catch (error) {
    return { code: 1, output: output + messageOf(error) };
  } finally {
    process.exitCode = undefined;
    process.chdir(before);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}
