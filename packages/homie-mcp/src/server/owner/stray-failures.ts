import { codeOf, type Logger, messageOf } from "@homie/core";

const STORE_FAULTS = ["disk_full", "store_busy", "store_unwritable", "store_damaged"];

/** One stray failure must not take every waiting cue down with it. An unknown exception still ends the process. */
export function outliveStrayFailures(logger: Logger): void {
  process.on("unhandledRejection", (error) => logger.error(`Unexpected failure: ${messageOf(error)}`));
  process.on("uncaughtException", (error) => {
    // Cues play from memory, and the owner has been told of the store.
    if (STORE_FAULTS.includes(codeOf(error))) return logger.debug(error.message);
    logger.error(`Homie has crashed: ${messageOf(error)}`, { stack: error.stack });
    process.exit(1);
  });
}
