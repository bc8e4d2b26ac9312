import { resolve } from "node:path";
import { systemClock } from "@homie/core";
import { findOwner } from "@homie/mcp";
import type { Command } from "commander";
import { currentSettings } from "../cli/setting.js";
import { type JsonFlag, plain, print } from "../cli/terminal.js";

const MOST_LISTED = 10;

const listed = (heading: string, paths: readonly string[]): string[] =>
  paths.length === 0
    ? []
    : [
        heading,
        ...paths.slice(0, MOST_LISTED).map((path) => `  ${path}`),
        ...(paths.length > MOST_LISTED
          ? [`  and ${paths.length - MOST_LISTED} more; --json lists them`]
          : []),
      ];

const lines = (...parts: (string | false | undefined)[]): string => plain(parts.filter(Boolean).join("\n"));

async function backupCommand(to: string | undefined, flags: JsonFlag): Promise<void> {
  const { backUp } = await import("./backup.js");
  const settings = currentSettings();
  const backup = await backUp({
    settings,
    folder: process.cwd(),
    to: to ? resolve(to) : undefined,
    nowMs: systemClock.now(),
  });
  const warning = (await findOwner(settings))?.storeTrouble
    ? "The running Homie is not writing to this store, so its latest changes are not in this backup."
    : undefined;
  print(flags, { ...backup, warning }, () =>
    lines(
      `Backed up and read back ${backup.files.length} files (${(backup.bytes / 1024 / 1024).toFixed(1)} MB): ${backup.path}`,
      warning,
      `It holds your tokens, so keep it private.${to ? "" : " Copy it to another disk: it is on the same one as the store."}`,
    ),
  );
}

async function restoreCommand(from: string, flags: JsonFlag): Promise<void> {
  const { restore } = await import("./restore.js");
  const done = await restore({
    from: resolve(from),
    folder: process.cwd(),
    processEnv: process.env,
    nowMs: systemClock.now(),
  });
  print(flags, done, () =>
    lines(
      done.store ? `Restored the store: ${done.store}` : "This backup has no store.",
      done.set_aside && `The store that was there is kept as ${done.set_aside}`,
      ...listed("Put back, as they were missing:", done.restored),
      ...listed("Left alone, though they differ from the backup's:", done.kept),
      done.store &&
        'A token that was revoked since the backup works again: check "homie token list". Then start Homie.',
    ),
  );
}

export function addBackupCommands(program: Command): void {
  program
    .command("backup [folder]")
    .description("copy the store, your settings and your own files, whether or not Homie is running")
    .option("--json", "print JSON")
    .action(backupCommand);
  program
    .command("restore <backup>")
    .description("put a backup's store in place, and its files where they are missing")
    .option("--json", "print JSON")
    .action(restoreCommand);
}
