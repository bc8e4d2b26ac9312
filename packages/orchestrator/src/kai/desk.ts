import type { Library } from "@homie/experiences";
import type { Team } from "../agents/team.js";
import type { Memory } from "../learning/memory.js";
import type { Parts } from "../parts.js";
import type { Request } from "../request.js";
import type { Controls } from "../runs/controls.js";
import type { Runs } from "../runs/runs.js";
import type { PendingRequests } from "./pending.js";
import type { Planner } from "./planner.js";
import type { RoomQuestions } from "./room-questions.js";

/** What Kai has to hand when a request comes. */
export interface Desk extends Parts {
  team: Team;
  controls: Controls;
  runs: Runs;
  planner: Planner;
  library: Library;
  memory: Memory;
  questions: RoomQuestions;
  pending: PendingRequests;
  /** Whether the words are a plain command to a device. */
  wouldAct: (request: Request) => Promise<boolean>;
}
