import { printable } from "@homie/core";
import { OPERATIONS } from "../operations/all.js";

const COMMANDS = new Map(
  OPERATIONS.map(({ name, command }) => [name, `"homie ${command.split(" ", 2).join(" ")}"`]),
);

/** Our own advice names tools; at a terminal it should name their commands. */
export const forTerminal = (advice: string): string =>
  advice.replace(/(?<!")\b[a-z]+_[a-z]+\b/g, (word) => COMMANDS.get(word) ?? word);

export const print = (text: string): void => void process.stdout.write(`${printable(text)}\n`);

export const printJson = (data: unknown): void => void process.stdout.write(`${JSON.stringify(data)}\n`);

export function mcpConfigFor(url: string, token: string): { mcpConfig: object; advice: string } {
  const endpoint = `${url}/mcp`;
  const mcpConfig = {
    mcpServers: { homie: { type: "http", url: endpoint, headers: { Authorization: `Bearer ${token}` } } },
  };
  const advice = [
    "MCP configuration:",
    JSON.stringify(mcpConfig, null, 2),
    `For Claude Code:\n\n  claude mcp add --transport http homie ${endpoint} --header "Authorization: Bearer ${token}"`,
    `For Codex, in config.toml:\n\n  [mcp_servers.homie]\n  url = "${endpoint}"\n  http_headers = { Authorization = "Bearer ${token}" }`,
  ].join("\n\n");
  return { mcpConfig, advice };
}
