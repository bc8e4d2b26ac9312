import {
  type Caller,
  type Feed,
  HomieError,
  seconds,
  sleep,
  type ToolCall,
  type ToolResult,
} from "@homie/core";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { Bridge } from "../../bridge.js";
import type { ToolFilter } from "../../tools/toolbox.js";
import { Asking } from "./asking.js";
import { failedCall, type ToolService } from "./service.js";

const FIRST_CONNECTION_LIMIT_MS = seconds(10);

const toMcpResult = ({ text, data, isError }: ToolResult): CallToolResult => ({
  content: [{ type: "text", text }],
  structuredContent: data,
  ...(isError && { isError }),
});

/** The bridge's toolbox in MCP's terms. */
export class BridgeTools {
  readonly changed: Feed<void>;
  readonly #asking: Asking;
  readonly #firstAttempt = new AbortController();

  constructor(private readonly bridge: Bridge) {
    this.changed = bridge.toolbox.changed;
    this.#asking = new Asking(bridge.clock);
    if (bridge.home.loaded) this.#firstAttempt.abort();
    bridge.home.events.on(({ type }) => {
      if (type === "connected" || type === "disconnected") this.#firstAttempt.abort();
    }, this.#firstAttempt.signal);
  }

  serviceFor(caller: Caller, filter: ToolFilter): ToolService {
    const { toolbox } = this.bridge;
    return {
      list: async () => {
        await this.#afterFirstAttempt();
        return (await toolbox.list(caller, filter)) as Tool[];
      },
      call: async (request) => {
        await this.#afterFirstAttempt();
        if (request.signal.aborted)
          return failedCall({ code: "cancelled", message: "The call was cancelled before it began." });
        const run = async (call: Pick<ToolCall, "signal" | "confirm">): Promise<CallToolResult> =>
          toMcpResult(
            await toolbox.call(request.name, request.args, { caller, meta: request.meta, ...call }),
          );
        return caller.kind === "person" && request.canAsk
          ? this.#asking.call(caller.name, request, run)
          : run({ signal: request.signal });
      },
    };
  }

  /** Throws if the filter names a room or a set that this caller does not have. */
  async checkFilter(caller: Caller, { rooms, sets }: ToolFilter): Promise<void> {
    if (!rooms && !sets) return;
    await this.#afterFirstAttempt();
    try {
      await this.bridge.toolbox.list(caller, { rooms: this.bridge.home.loaded ? rooms : undefined, sets });
    } catch (error) {
      throw error instanceof HomieError ? new HomieError("invalid_filter", error.message) : error;
    }
  }

  close(): void {
    this.#firstAttempt.abort();
    this.#asking.close();
  }

  /** A client that arrives with Homie should get the home, and not "still connecting". */
  #afterFirstAttempt(): Promise<void> {
    return sleep(this.bridge.clock, FIRST_CONNECTION_LIMIT_MS, this.#firstAttempt.signal);
  }
}
