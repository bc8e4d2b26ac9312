import { codeOf, messageOf, printable } from "@homie/core";
import type { Command } from "commander";
import { exitWhenFlushed } from "./process.js";

interface Options {
  /** Takes secrets out of a message. It may throw, when the settings themselves are what failed. */
  redact(message: string): string;
  onError?(error: { code: string; message: string }): Promise<unknown>;
}

function redacted(message: string, options: Options): string {
  try {
    return options.redact(message);
  } catch {
    return message;
  }
}

/** Runs a command line, prints its failure as text or JSON, and ends the process. */
export async function runProgram(
  program: Command,
  argv: readonly string[],
  options: Options,
): Promise<never> {
  // A reader of the log that has gone away is no reason to stop.
  process.stderr.on("error", () => {});
  try {
    await program.parseAsync(argv);
    return await exitWhenFlushed(Number(process.exitCode ?? 0));
  } catch (thrown) {
    const error = { code: codeOf(thrown), message: redacted(messageOf(thrown), options) };
    await options.onError?.(error);
    if (argv.includes("--json")) console.log(JSON.stringify({ error }, null, 2));
    else console.error(printable(error.message));
    return exitWhenFlushed(1);
  }
}
