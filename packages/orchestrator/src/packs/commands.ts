import type { Command } from "commander";
import type { JsonFlag } from "../cli/terminal.js";

const actions = () => import("./actions.js");

export function addPackCommands(program: Command): void {
  const parent = program.command("pack").description("add, list, remove and search for packs");
  const command = (name: string, description: string, isDefault = false): Command =>
    parent.command(name, { isDefault }).description(description).option("--json", "print JSON");

  command(
    "add <source>",
    "add or upgrade one: workout-coach, a folder, a tarball, a git URL or an npm package",
  )
    .option("--allow <categories>", "agree without being asked, if it needs no more than these: light,audio")
    .action(async (source: string, flags: JsonFlag) => (await actions()).add(source, flags));
  command("list", "list the packs, and what each may use", true).action(async (flags: JsonFlag) =>
    (await actions()).list(flags),
  );
  command("remove <name>", "remove one, and stop what it is playing").action(
    async (name: string, flags: JsonFlag) => (await actions()).remove(name, flags),
  );
  command("search [words...]", "search your npm registry for packs").action(
    async (words: string[], flags: JsonFlag) => (await actions()).search(words, flags),
  );
}
