import { formatDuration } from "@homie/core";
import type { Change, Cue } from "../timeline/cue.js";

export const SCENT = "scent";

export const diffusing = (ms: number): Change => ({
  type: "perform",
  performer: SCENT,
  data: { ms },
  summary: `diffuse for ${formatDuration(ms)}`,
});

/** In real time. Undefined for a cue that is not of `diffusing`. */
export const lengthOf = ({ change, speed }: Cue): number | undefined =>
  change.type === "perform" && change.performer === SCENT ? Number(change.data.ms) / speed : undefined;
