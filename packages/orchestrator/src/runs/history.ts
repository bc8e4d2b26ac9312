import { localTime } from "@homie/core";
import { describePlan, type RoomState } from "./room-state.js";
import type { LogLine, Run } from "./run.js";

/** A run as the API and `homie runs` give it. */
export interface RunReport {
  id: string;
  request: string;
  experience: string;
  status: string;
  phase: string;
  started_at: string;
  ended_at?: string;
  plan: NonNullable<RoomState["plan"]>;
  troubles: string[];
  summary?: string;
  tokens: { calls: number; input: number; cached: number; output: number };
  log?: (Omit<LogLine, "at"> & { at: string })[];
}

export function describeRun(run: Run, timeZone: string, log?: readonly LogLine[]): RunReport {
  const { id, request, plan, phase, troubles, summary, endedAt } = run;
  const { calls, input, cached, output } = run.spending;
  const at = (epochMs: number): string => localTime(epochMs, timeZone).iso;
  return {
    id,
    request,
    experience: plan.experience,
    status: run.ending ?? run.state,
    phase,
    started_at: at(run.startedAt),
    ended_at: endedAt === undefined ? undefined : at(endedAt),
    plan: describePlan(plan, run.brain),
    troubles,
    summary,
    tokens: { calls, input, cached, output },
    log: log?.map((line) => ({ ...line, at: at(line.at) })),
  };
}
