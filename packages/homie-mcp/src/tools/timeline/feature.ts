import type { Feed } from "@homie/core";
import type { Feature } from "../../parts.js";
import type { ToolContext } from "../context.js";
import { controlCueGroup } from "./cue-groups.js";
import { cueTools } from "./cues.js";
import { lightTools } from "./lights.js";
import { PackSequences } from "./pack-sequences.js";
import { playSequence } from "./play-sequence.js";
import { rampLevel } from "./ramp-level.js";
import { SavedSequences, savingTools } from "./saved-sequences.js";

interface TimelineFeature extends Feature {
  changed: Feed<void>;
  packSequences: PackSequences;
}

export const packSequencesOf = (features: readonly Feature[]): PackSequences | undefined =>
  features.find((feature): feature is TimelineFeature => "packSequences" in feature)?.packSequences;

export function timelineFeature(context: ToolContext): TimelineFeature {
  const packSequences = new PackSequences(context, () => sequences.changed.emit());
  const sequences: SavedSequences = new SavedSequences(context, () => packSequences.offered);
  const fixed = [
    ...lightTools(context),
    ...cueTools(context),
    rampLevel(context),
    playSequence(context),
    controlCueGroup(context),
    ...savingTools(sequences),
  ];
  return {
    tools: () => [...fixed, ...sequences.tools()],
    changed: sequences.changed,
    packSequences,
    close() {},
  };
}
