import { printable } from "@homie/core";
import type { Command } from "commander";
import type { AddedScreen, ListedScreen } from "./browser/api-routes.js";

type Api = <T>(method: "GET" | "POST" | "DELETE", path: string, body?: unknown) => Promise<T>;

const print = (text: string): void => void process.stdout.write(`${printable(text)}\n`);
const pathOf = (name: string): string => `/screens/${encodeURIComponent(name)}`;

async function printLink(screen: AddedScreen, json: boolean | undefined): Promise<void> {
  if (json) return print(JSON.stringify(screen));
  const { renderUnicodeCompact } = await import("uqr");
  print(`Open this on ${screen.name} (${screen.room}), or scan it:\n\n${screen.url}\n`);
  print(renderUnicodeCompact(screen.url, { border: 2 }));
  print("\nAnyone with the link sees what this screen shows. Touch the page once to make it a speaker too.");
  if (screen.warning) print(screen.warning);
}

export function addScreenCommands(program: Command, api: Api): void {
  const screen = program.command("screen").description("Make any browser a screen in a room");
  const command = (usage: string, description: string): Command =>
    screen.command(usage).description(description).option("--json", "print JSON");

  command("add <name>", "Print a new screen's link and QR code")
    .requiredOption("--room <room>", "the room that it stands in")
    .action(async (name: string, { room, json }: { room: string; json?: boolean }) =>
      printLink(await api<AddedScreen>("POST", "/screens", { name, room }), json),
    );

  command("link <name>", "Print a screen's link and QR code again").action(
    async (name: string, { json }: { json?: boolean }) =>
      printLink(await api<AddedScreen>("GET", pathOf(name)), json),
  );

  command("list", "List the browser screens").action(async ({ json }: { json?: boolean }) => {
    const { screens } = await api<{ screens: ListedScreen[] }>("GET", "/screens");
    if (json) return print(JSON.stringify({ screens }));
    if (screens.length === 0) print("There is no browser screen. Add one with: screen add NAME --room ROOM");
    for (const { name, room, open, speaker, content } of screens) {
      const state = [open ? "open" : "not open", speaker && "a speaker too", content && `showing ${content}`];
      print(`${name} (${room}): ${state.filter(Boolean).join(", ")}`);
    }
  });

  command("remove <name>", "Revoke a screen's link at once").action(
    async (name: string, { json }: { json?: boolean }) => {
      const answer = await api<{ removed: string }>("DELETE", pathOf(name));
      print(json ? JSON.stringify(answer) : `Removed ${answer.removed}. Its link no longer works.`);
    },
  );
}
