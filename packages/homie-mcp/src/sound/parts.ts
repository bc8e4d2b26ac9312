import type { TrackRecord } from "../learning/track-record.js";
import type { ToolContext } from "../tools/context.js";
import type { MediaLinks } from "./media/links.js";
import type { OurMusic } from "./music/our-music.js";

/** What every part of sound is built on. */
export interface SoundParts {
  context: ToolContext;
  links: MediaLinks;
  ours: OurMusic;
  record: TrackRecord;
  /** By speaker, while a switch has it lowered: the volume to return to. It outlasts a switch that is replaced. */
  dipped: Map<string, number>;
}
