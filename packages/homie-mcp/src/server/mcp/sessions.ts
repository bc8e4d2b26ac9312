import type { ServerResponse } from "node:http";
import { type Caller, type Cancel, type Clock, HomieError, hours, isRecord, newSecret } from "@homie/core";
import { type Server, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { asPlainCall, isRequestId, PlainCalls } from "./plain-call.js";
import { createMcpServer } from "./protocol.js";
import type { ToolService } from "./service.js";

// Most 2025 clients do not start a new session by themselves, so one must outlast a night's sleep.
const IDLE_LIMIT_MS = hours(24);
export const MOST_SESSIONS_PER_TOKEN = 100;
const CANCELLED = "notifications/cancelled";

interface Session {
  secret: string;
  server: Server;
  transport: WebStandardStreamableHTTPServerTransport;
  /** Absent where calls are answered as streams. */
  plainCalls: PlainCalls | undefined;
  usedAt: number;
  listening: boolean;
  /** The tool list changed while it had no stream to hear of it. */
  behind: boolean;
}

export interface SessionRequest {
  request: Request;
  response: ServerResponse;
  body: unknown;
  caller: Caller;
  secret: string;
}

/** The sessions of 2025 clients, which need one to hear notifications and to be asked questions. */
export class Sessions {
  readonly #sessions = new Map<string, Session>();
  #cancelSweep: Cancel | undefined;

  constructor(private readonly clock: Clock) {}

  async open(service: ToolService, { request, body, caller, secret }: SessionRequest): Promise<Response> {
    const server = createMcpServer(service);
    // Plain JSON is quicker, but a person's questions and a seat's long waits need the call's own stream.
    const plainCalls =
      caller.kind === "person" || caller.kind === "seat" ? undefined : new PlainCalls(service);
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: newSecret,
      enableJsonResponse: plainCalls !== undefined,
      onsessioninitialized: (id) => {
        this.#makeRoomFor(secret);
        const usedAt = this.clock.elapsed();
        this.#sessions.set(id, {
          secret,
          server,
          transport,
          plainCalls,
          usedAt,
          listening: false,
          behind: false,
        });
        server.onclose = () => {
          this.#sessions.delete(id);
          plainCalls?.close();
        };
        this.#cancelSweep ??= this.clock.after(IDLE_LIMIT_MS, () => this.#sweep());
      },
    });
    await server.connect(transport);
    return transport.handleRequest(request, { parsedBody: body });
  }

  /** Answers a plain tool call of a live session, in the version that it agreed. Anything else gives undefined. */
  shortcut(
    id: string,
    version: unknown,
    { response, body, secret }: SessionRequest,
  ): Promise<Response> | undefined {
    const session = this.#sessions.get(id);
    const call = asPlainCall(body);
    if (!call || session?.secret !== secret || version !== session.server.getNegotiatedProtocolVersion())
      return undefined;
    session.usedAt = this.clock.elapsed();
    return session.plainCalls?.answer(call, response);
  }

  async continue(id: string, { request, response, body, secret }: SessionRequest): Promise<Response> {
    const session = this.#sessions.get(id);
    if (session?.secret !== secret)
      throw new HomieError(
        "unknown_session",
        "This MCP session has ended. Connect again to start a new one.",
      );
    session.usedAt = this.clock.elapsed();
    const { id: requestId, method, params } = isRecord(body) ? body : {};
    if (method !== undefined) {
      response.once("close", () => {
        if (!response.writableFinished) cancel(session, requestId);
      });
    }
    const answer = await session.transport.handleRequest(request, { parsedBody: body });
    if (method === CANCELLED && answer.ok && isRecord(params)) cancel(session, params.requestId);
    if (request.method === "GET" && answer.ok) {
      session.listening = true;
      response.once("close", () => {
        session.listening = false;
        session.usedAt = this.clock.elapsed();
      });
      if (session.behind) announce(session);
    }
    return answer;
  }

  announceToolsChanged(): void {
    for (const session of this.#sessions.values()) announce(session);
  }

  async close(): Promise<void> {
    this.#cancelSweep?.();
    await Promise.all([...this.#sessions.values()].map(({ server }) => server.close()));
  }

  #makeRoomFor(secret: string): void {
    const own = [...this.#sessions.values()].filter((session) => session.secret === secret);
    if (own.length < MOST_SESSIONS_PER_TOKEN) return;
    const [leastUsed] = own.sort((a, b) => Number(a.listening) - Number(b.listening) || a.usedAt - b.usedAt);
    void leastUsed?.server.close();
  }

  #sweep(): void {
    let nextMs = IDLE_LIMIT_MS;
    for (const { listening, usedAt, server } of this.#sessions.values()) {
      const leftMs = listening ? IDLE_LIMIT_MS : usedAt + IDLE_LIMIT_MS - this.clock.elapsed();
      if (leftMs > 0) nextMs = Math.min(nextMs, leftMs);
      else void server.close();
    }
    this.#cancelSweep = this.clock.after(nextMs, () => this.#sweep());
  }
}

function announce(session: Session): void {
  session.behind = !session.listening;
  // A client that has gone needs no news.
  if (session.listening) void session.server.sendToolListChanged().catch(() => {});
}

/** The SDK would let the tool run on for a client that hung up, and leave a cancelled request's response open. */
function cancel({ transport, plainCalls }: Session, id: unknown): void {
  if (!isRequestId(id) || plainCalls?.cancel(id)) return;
  transport.onmessage?.({ jsonrpc: "2.0", method: CANCELLED, params: { requestId: id } });
  // It fails only if the request has been answered after all.
  transport
    .send({ jsonrpc: "2.0", id, error: { code: -32800, message: "The request was cancelled." } })
    .catch(() => {});
}
