import { type Caller, Emitter, type Feed, HomieError } from "@homie/core";
import type { Parts } from "../parts.js";
import type { CallFilter, Cue, CueEvent, CueGroupRef, CueRequest, DeviceReport, Performer } from "./cue.js";

export class Timeline {
  readonly events: Feed<CueEvent> = new Emitter<CueEvent>();
  readonly idle: boolean = true;
  constructor(_parts: Parts) {}
  async play(_requests: readonly CueRequest[], _origin: { caller: Caller; group?: CueGroupRef }): Promise<DeviceReport[]> {
    throw new HomieError("not_ready", "The timeline cannot play yet.");
  }
  cues(_filter?: { group?: string; entityId?: string; ended?: boolean }): Cue[] {
    return [];
  }
  cancel(_cueIds: readonly string[]): Cue[] {
    return [];
  }
  pauseGroup(_id: string): void {}
  resumeGroup(_id: string): void {}
  shiftGroup(_id: string, _byMs: number): void {}
  async stopGroup(_id: string): Promise<void> {}
  async restoreGroup(_id: string): Promise<DeviceReport[]> {
    return [];
  }
  addPerformer(_performer: Performer): void {}
  addFilter(_filter: CallFilter): void {}
  async countFlash(_entityId: string, _signal?: AbortSignal): Promise<void> {}
  close(): void {}
}
