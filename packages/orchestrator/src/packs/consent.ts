import { HomieError, toKey } from "@homie/core";
import { type JsonFlag, plain } from "../cli/terminal.js";
import type { Proposal } from "./adding.js";
import { describePack } from "./report.js";

export interface AddFlags extends JsonFlag {
  allow?: string;
}

const shown = ({ pack, news }: Proposal): string => plain([describePack(pack), ...news].join("\n"));

/** The flag names what it agrees to, so a script cannot say yes to whatever a later version wants. */
function assertAllowed(proposal: Proposal, allow: string | undefined): void {
  const { categories } = proposal.pack;
  const allowed = (allow ?? "").split(/[,\s]+/).map(toKey);
  const beyond = categories.filter((category) => !allowed.includes(category));
  if (beyond.length === 0) return;
  const why = allow === undefined ? "It needs your agreement" : `--allow leaves out ${beyond.join(", ")}`;
  throw new HomieError(
    "not_agreed",
    `${shown(proposal)}\n${why}, so nothing was changed. To agree, run this again with --allow ${categories.join(",")}`,
  );
}

/** Throws unless the owner agrees, at the terminal or by the flag. */
export async function askOwner(proposal: Proposal, { allow, json }: AddFlags): Promise<void> {
  if (allow !== undefined || json || !process.stdin.isTTY || !process.stdout.isTTY)
    return assertAllowed(proposal, allow);
  const { confirm } = await import("@clack/prompts");
  console.log(shown(proposal));
  const message = `${proposal.replaces ? "Upgrade" : "Add"} ${proposal.pack.name}, and let it use those devices?`;
  if ((await confirm({ message, initialValue: false })) !== true)
    throw new HomieError("not_agreed", "Nothing was changed.");
}
