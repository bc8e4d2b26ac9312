import { type Caller, type Cancel, HomieError, isRecord, shorten } from "@homie/core";
import {
  createMcpHandler,
  isJsonContentType,
  isLegacyRequest,
  type McpHttpHandler,
} from "@modelcontextprotocol/server";
import type { Context } from "hono";
import type { Parts } from "../../parts.js";
import { type Authorized, queryOf } from "../http/context.js";
import type { CallRate } from "../http/rates.js";
import { CLIENT_HEADER } from "../owner/wire.js";
import type { BridgeTools } from "./bridge-tools.js";
import { readFilter } from "./filter.js";
import { createMcpServer } from "./protocol.js";
import { rated } from "./rated.js";
import type { ToolService } from "./service.js";
import { Sessions } from "./sessions.js";

/** Stdio clients share the owner's rights, so the audit log tells them apart by what they call themselves. */
function named(caller: Caller, header: unknown): Caller {
  if (typeof header !== "string" || caller.kind !== "owner") return caller;
  const name = Buffer.from(header, "base64")
    .toString()
    .replace(/[^\p{L}\p{N}._-]+/gu, " ")
    .trim();
  return name ? { ...caller, name: `${caller.name} (${shorten(name, 40)})` } : caller;
}

async function readBody({ req, env }: Context<Authorized>): Promise<unknown> {
  if (req.method !== "POST") return undefined;
  if (!isJsonContentType(env.incoming.headers["content-type"]))
    throw new HomieError("unsupported_media_type", "Send the body as Content-Type: application/json.");
  return JSON.parse(await req.text());
}

/** `/mcp`: Streamable HTTP for both protocol eras. */
export class McpEndpoint {
  readonly #sessions: Sessions;
  readonly #stateless: McpHttpHandler;
  readonly #stopAnnouncing: Cancel;

  constructor(
    private readonly tools: BridgeTools,
    private readonly rate: CallRate,
    { clock, logger }: Pick<Parts, "clock" | "logger">,
  ) {
    this.#sessions = new Sessions(clock);
    this.#stateless = createMcpHandler(
      ({ authInfo }) => createMcpServer(authInfo?.extra?.service as ToolService),
      {
        onerror: (error) => logger.debug(`MCP: ${error.message}`),
      },
    );
    this.#stopAnnouncing = tools.changed.on(() => {
      this.#stateless.notify.toolsChanged();
      this.#sessions.announceToolsChanged();
    });
  }

  async answer(context: Context<Authorized>): Promise<Response> {
    const { req, env } = context;
    // Node's own headers are there already; the web's would be built for each request.
    const { headers } = env.incoming;
    const body = await readBody(context);
    const caller = named(context.get("caller"), headers[CLIENT_HEADER]);
    const exchange = {
      request: req.raw,
      response: env.outgoing,
      body,
      caller,
      secret: context.get("secret"),
    };
    const sessionId = headers["mcp-session-id"];
    if (typeof sessionId === "string") {
      const answer = this.#sessions.shortcut(sessionId, headers["mcp-protocol-version"], exchange);
      if (answer) return answer;
      if (await isLegacyRequest(req.raw, body)) return this.#sessions.continue(sessionId, exchange);
    }

    const filter = readFilter(queryOf(context));
    const method = isRecord(body) ? body.method : undefined;
    if (method === "initialize" || method === "server/discover") await this.tools.checkFilter(caller, filter);
    const service = rated(this.tools.serviceFor(caller, filter), caller, this.rate);
    if (method === "initialize" && (await isLegacyRequest(req.raw, body)))
      return this.#sessions.open(service, exchange);
    const authInfo = { token: "", clientId: caller.name, scopes: [], extra: { service } };
    return this.#stateless.fetch(req.raw, { parsedBody: body, authInfo });
  }

  async close(): Promise<void> {
    this.#stopAnnouncing();
    await Promise.all([this.#stateless.close(), this.#sessions.close()]);
  }
}
