import { createHash } from "node:crypto";
import type { HomeFile } from "@homie/simulator";
import { publishedHome } from "../support/data.js";

export const NO_APPROVALS = "policy: { approvals: false }";

export interface PartialState {
  state?: string;
  attributes?: Record<string, unknown>;
}

export interface Case {
  id: string;
  source: string;
  home: string;
  sentence: string;
  setup: Record<string, PartialState>;
  expect: Record<string, PartialState>;
  ignore: Record<string, string[]>;
  kind: string;
  context_area?: string;
  context_now?: string;
  expect_response?: string[];
}

export interface Utterance {
  sentence: string;
  intent: string;
  home_control: boolean;
}

export interface VoiceCase {
  home: string;
  sentence: string;
  expected_response_type: string;
  metadata: { target_entities?: string[] };
}

/** A fixed third, which was not looked at until the grammar had first been scored on it. */
export const isHeldOut = (id: string): boolean =>
  createHash("sha256").update(id).digest().readUInt32BE() % 3 === 0;

export function homeOf(name: string, setup: Case["setup"] = {}): HomeFile {
  const home = publishedHome(name);
  const entities = home.entities?.map((entity) => ({ ...entity, ...setup[entity.entity_id] }));
  return { ...home, entities };
}
