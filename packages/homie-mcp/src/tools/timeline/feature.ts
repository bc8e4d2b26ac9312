import type { Feed } from "@homie/core";
import type { Feature } from "../../parts.js";
import type { ToolContext } from "../context.js";
import { controlCueGroup } from "./cue-groups.js";
import { cueTools } from "./cues.js";
import { lightTools } from "./lights.js";
import { playSequence } from "./play-sequence.js";
import { rampLevel } from "./ramp-level.js";
import { SavedSequences, savingTools } from "./saved-sequences.js";

export function timelineFeature(context: ToolContext): Feature & { changed: Feed<void> } {
  const sequences = new SavedSequences(context);
  const fixed = [
    ...lightTools(context),
    ...cueTools(context),
    rampLevel(context),
    playSequence(context),
    controlCueGroup(context),
    ...savingTools(sequences),
  ];
  return { tools: () => [...fixed, ...sequences.tools()], changed: sequences.changed, close() {} };
}
