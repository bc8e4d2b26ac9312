import { Console } from "node:console";
import { PassThrough } from "node:stream";
import { systemClock as clock, HomieError, seconds, sleep } from "@homie/core";
import type { Environment, Settings } from "../../settings.js";
import { stopSignal } from "../cli/process.js";
import { createLogger } from "../logger.js";
import { OwnerLink } from "./owner-link.js";

const LAST_ANSWERS_LIMIT_MS = seconds(15);
// Enough for requests that were read just before the end of input to reach their handlers, and answers the pipe.
const SETTLE_MS = 50;
/** A longer one ends the connection, as it has no id that could be answered. */
export const LONGEST_LINE_BYTES = 4 * 1024 * 1024;
const ISSUED_TOKEN = /^homie_[\w-]{32}$/;

/** Serves one client on standard input and output, from the state folder's owner, until the client leaves. */
export async function relayStdio(given: Settings, environment: Environment, query: string): Promise<void> {
  // Standard output is the protocol's alone.
  globalThis.console = new Console(process.stderr);
  // A token from "token add" that was put in HOMIE_TOKEN must narrow this client, and not become the owner's.
  const misplaced = ISSUED_TOKEN.test(given.ownerToken ?? "") ? given.ownerToken : undefined;
  const settings = misplaced ? { ...given, ownerToken: undefined } : given;
  const token = environment.HOMIE_CLIENT_TOKEN ?? misplaced;
  // An app turns a variable that it cannot fill into a blank, which must not mean the owner's rights.
  if (token === undefined && process.env.HOMIE_CLIENT_TOKEN !== undefined)
    throw new HomieError(
      "not_configured",
      'HOMIE_CLIENT_TOKEN is blank. Set it to a token from "homie token add", or remove it to give this client the owner\'s rights.',
    );
  const logger = createLogger(settings, [token]);
  const link = new OwnerLink({ settings, clock, logger, token, query });
  const stop = stopSignal();
  if (process.stdin.isTTY)
    logger.info("Waiting for an MCP client on standard input. To serve HTTP, add --http.");
  // The owner starts while the SDK loads. A failure is logged, and each request reports it too.
  link.connect().catch(() => {});

  const [{ serveStdio, StdioServerTransport }, { announcing, createMcpServer }, { RelayedTools }] =
    await Promise.all([
      import("@modelcontextprotocol/server/stdio"),
      import("../mcp/protocol.js"),
      import("./relayed-tools.js"),
    ]);
  const tools = new RelayedTools(link, query);
  // The SDK drops requests at the end of input, and a client may send a cue and quit at once.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize: LONGEST_LINE_BYTES });
  const server = serveStdio(() => announcing(createMcpServer(tools), link.changed), {
    transport,
    onerror({ message }) {
      if (!message.includes(`${LONGEST_LINE_BYTES} bytes`)) return logger.debug(`MCP: ${message}`);
      logger.error(
        `The client sent a line of over ${LONGEST_LINE_BYTES} bytes, so its connection was closed.`,
      );
      process.exitCode = 1;
    },
  });

  await new Promise<unknown>((resolve) => {
    process.stdin.once("end", resolve).once("error", resolve);
    process.stdout.on("error", resolve);
    const closeConnection = transport.onclose;
    transport.onclose = () => resolve(closeConnection?.());
    if (stop.aborted) resolve(undefined);
    stop.addEventListener("abort", resolve);
  });
  await sleep(clock, SETTLE_MS);
  await Promise.race([tools.settled(), sleep(clock, LAST_ANSWERS_LIMIT_MS, stop)]);
  await sleep(clock, SETTLE_MS);
  if (link.failure) process.exitCode = 1;
  link.close();
  await server.close();
}
