import type { Team } from "../../agents/team.js";
import type { Parts } from "../../parts.js";
import type { Controls } from "../controls.js";
import type { Run } from "../run.js";

/** What a watcher of one run works with. */
export interface Watch extends Parts {
  run: Run;
  team: Team;
  controls: Controls;
  /** Aborts when the run ends or Homie closes. */
  signal: AbortSignal;
  /** For work that nobody awaits: its failure becomes one of the run's troubles. */
  attempt(work: Promise<unknown>): void;
}
