import type { Clock, Logger } from "@homie/core";
import type { Entity } from "../home/entity.js";
import type { Home } from "../home/home.js";
import type { Abilities } from "./abilities.js";
import type { CallFilter, Performer } from "./cue.js";
import type { Echoes } from "./echoes.js";
import type { FlashLimit } from "./flash-limit.js";
import type { Groups } from "./groups.js";
import type { Ledger } from "./ledger.js";
import type { Pacer } from "./pacing.js";
import type { Wakings } from "./wakings.js";

/** What all devices share. */
export interface World {
  clock: Clock;
  logger: Logger;
  home: Home;
  ledger: Ledger;
  groups: Groups;
  pacer: Pacer;
  wakings: Wakings;
  flashes: FlashLimit;
  performers: ReadonlyMap<string, Performer>;
  staleAfterMs: number;
  /** Every filter in turn. */
  filter: CallFilter;
}

/** One device, as the parts that play it see it. */
export interface Device {
  readonly id: string;
  readonly echoes: Echoes;
  /** As last seen, even if it has since been removed. */
  entity(): Entity;
  abilities(): Abilities;
  /** Whether Homie can reach Home Assistant, or has no need to. */
  isConnected(): boolean;
  /** Looks again at all that is due. It may be called at any time, and too often. */
  wake(this: void): void;
}
