import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, messageOf } from "@homie/core";

/** Aborts on SIGINT or SIGTERM. A second signal ends the process at once. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  const stop = (): void => (stopping.signal.aborted ? process.exit(1) : stopping.abort());
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return stopping.signal;
}

/** `homie-mcp.js`, beside whichever of the two bins is running. */
export const homieMcpBin = (): string => join(dirname(realpathSync(process.argv[1] ?? ".")), "homie-mcp.js");

export const describeError = (error: unknown): { code: string; message: string } => ({
  code: codeOf(error),
  message: messageOf(error),
});

/** Pipes are written in the background on some systems, and exiting would cut them short. */
export async function exitWhenFlushed(code: number): Promise<never> {
  const flush = (stream: NodeJS.WriteStream): Promise<unknown> =>
    new Promise((resolve) => stream.write("", resolve));
  await Promise.all([flush(process.stdout), flush(process.stderr)]);
  process.exit(code);
}
