import type { Bridge } from "@homie/mcp";
import type { Switchboard } from "@homie/switchboard";
import type { HomieConfig } from "./config.js";
import type { RunBook } from "./runs/run-book.js";
import type { HomieSettings } from "./settings.js";

/** What every part of the orchestrator is built on. */
export interface Parts {
  settings: HomieSettings;
  config: HomieConfig;
  bridge: Bridge;
  board: Switchboard;
  book: RunBook;
  /** Aborts when Homie closes. */
  closing: AbortSignal;
}
