import { fileURLToPath } from "node:url";
import { type Launch, type Login, newFolder } from "../support/servers.js";

/** The floor under any MCP server that is a process of its own: see pass-on.js. */
export const leastServer = ({ url, token }: Login): Launch => ({
  command: process.execPath,
  args: ["--always-sparkplug", fileURLToPath(new URL("pass-on.js", import.meta.url))],
  folder: newFolder(),
  env: (port) => ({ HA_URL: url, HA_TOKEN: token, PORT: String(port) }),
  isReady: (status) => status > 0,
});
