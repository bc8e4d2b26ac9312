import { createInterface } from "node:readline";
import { HomieError, listOf, parseDurationMs, quote } from "@homie/core";
import type { Command } from "commander";
import { readEnvironment, readSettings } from "../../settings.js";
import type { AuditRow } from "./audit.js";
import { plainLine } from "./describe.js";
import type { Decision, WaitingApproval } from "./routes.js";
import { readTerminalKey } from "./terminal-key.js";

type Api = <Answer>(method: "GET" | "POST", path: string, body?: unknown) => Promise<Answer>;

export interface Terminal {
  /** Whether a keyboard and a screen are attached. */
  interactive: boolean;
  print(text: string): void;
  ask(question: string): Promise<string>;
  stateDir(): string;
}

const processTerminal = (): Terminal => ({
  interactive: process.stdin.isTTY && process.stdout.isTTY,
  print: (text) => process.stdout.write(`${text}\n`),
  ask: (question) =>
    new Promise((resolve) => {
      const lines = createInterface({ input: process.stdin, output: process.stdout });
      lines.once("close", () => resolve(""));
      lines.once("SIGINT", () => process.kill(process.pid, "SIGINT"));
      lines.question(question, (answer) => {
        resolve(answer);
        lines.close();
      });
    }),
  stateDir: () => readSettings(readEnvironment(process.env, process.cwd()), process.cwd()).stateDir,
});

const show = ({ id, caller, actions, reasons, asked_at, expires_at }: WaitingApproval): string =>
  [
    `${caller.name} asked at ${asked_at.slice(11, 19)} (${id}, expires at ${expires_at.slice(11, 19)}):`,
    ...actions.map((action) => `  ${action}`),
    `It ${listOf(reasons)}.`,
  ]
    .map(plainLine)
    .join("\n");

async function approve(
  api: Api,
  terminal: Terminal,
  id: string | undefined,
  options: { list?: boolean; json?: boolean },
) {
  const { approvals } = await api<{ approvals: WaitingApproval[] }>("GET", "/approvals");
  const chosen = approvals.filter((approval) => !id || approval.id === id.trim());
  if (id && chosen.length === 0)
    throw new HomieError(
      "not_found",
      `${quote(id)} is not waiting. It was answered, or it expired: ask for the action again.`,
    );
  if (options.json) return terminal.print(JSON.stringify({ approvals: chosen }, null, 2));
  if (chosen.length === 0) return terminal.print("Nothing is waiting for approval.");
  if (options.list) return terminal.print(chosen.map(show).join("\n\n"));
  if (!terminal.interactive)
    throw new HomieError(
      "no_terminal",
      'Only a person at a terminal can approve, so nothing was approved. Run "homie approve" in one (over SSH, add -t; in Docker, -it), or add --list to see what waits.',
    );

  const key = readTerminalKey(terminal.stateDir());
  for (const approval of chosen) {
    terminal.print(show(approval));
    const answer = (
      await terminal.ask("Do this, once? Any delay counts from now. [y]es, [n]o, Enter to skip: ")
    ).trim();
    if (!/^(y|yes|n|no)$/i.test(answer)) {
      terminal.print("Skipped. It waits until it expires.\n");
      continue;
    }
    const { result } = await api<Decision>("POST", `/approvals/${approval.id}`, {
      approve: /^y/i.test(answer),
      key,
    });
    terminal.print(`${result ? result.text.split("\n").map(plainLine).join("\n") : "Declined."}\n`);
  }
}

interface AuditOptions {
  caller?: string;
  about?: string;
  last?: string;
  limit?: string;
  json?: boolean;
}

async function printAudit(
  api: Api,
  terminal: Terminal,
  { json, last, ...filters }: AuditOptions,
): Promise<void> {
  const query = new URLSearchParams({
    ...filters,
    ...(last && { last_seconds: String(parseDurationMs(last) / 1000) }),
  });
  const { entries } = await api<{ entries: AuditRow[] }>("GET", `/audit?${query.toString()}`);
  if (json) return terminal.print(JSON.stringify({ entries }, null, 2));
  const width = Math.max(0, ...entries.map((entry) => entry.caller.length));
  const lines = entries.map(({ at, caller, outcome, action, detail }) => {
    const isNews = detail !== "" && outcome !== "done" && outcome !== "unchanged";
    return plainLine(
      `${at}  ${caller.padEnd(width)}  ${outcome.padEnd(9)}  ${action}${isNews ? `  [${detail}]` : ""}`,
    );
  });
  terminal.print(lines.join("\n") || "The audit log has no such entries.");
}

/** `approve` and `audit`. */
export function addAccessCommands(program: Command, api: Api, terminal = processTerminal()): void {
  program
    .command("approve")
    .description("approve or decline what agents have asked for, such as unlocking a door")
    .argument("[id]", "only this approval")
    .option("--list", "show what waits, and ask nothing")
    .option("--json", "as --list, in JSON")
    .action((id: string | undefined, options) => approve(api, terminal, id, options));
  program
    .command("audit")
    .description("show every write and refusal, and who asked")
    .option("--caller <name>", "only this token or seat")
    .option("--about <text>", "only actions that mention this, such as an entity id")
    .option("--last <time>", 'only this far back, such as "2 h"')
    .option("--limit <count>", "the newest so many (default: 50)")
    .option("--json", "print JSON")
    .action((options: AuditOptions) => printAudit(api, terminal, options));
}
