import { TrackRecord } from "../learning/track-record.js";
import type { BridgeTool, Feature } from "../parts.js";
import { coreAudioTools } from "../tools/audio.js";
import { moreAudioTools } from "../tools/audio-more.js";
import type { ToolContext } from "../tools/context.js";
import { clipPerformer } from "./clips/performer.js";
import { groupingPerformer } from "./grouping.js";
import { soundLimits, unknownSpeakerNames } from "./limits.js";
import { MediaLinks } from "./media/links.js";
import { Renders } from "./media/renders.js";
import { mediaRoutes } from "./media/routes.js";
import { OurMusic } from "./music/our-music.js";
import { musicPerformer } from "./music/performer.js";
import { quietenOnTime } from "./music/quieten.js";
import { silencePerformer } from "./music/silence.js";
import { MusicWatch } from "./music/watch.js";

export function soundFeature(context: ToolContext): Feature {
  const { timeline, clock, store, home, logger } = context;
  const closing = new AbortController();
  const renders = new Renders(clock);
  const parts = {
    context,
    links: new MediaLinks(context),
    ours: new OurMusic(store),
    record: new TrackRecord(context),
    dipped: new Map<string, number>(),
  };
  timeline.addFilter(soundLimits(context));
  for (const performer of [musicPerformer, silencePerformer, clipPerformer, groupingPerformer])
    timeline.addPerformer(performer(parts));
  new MusicWatch(parts).start(closing.signal);
  const stopQuietening = quietenOnTime(parts);
  const stopListening = home.events.on(({ type }) => {
    if (type !== "connected") return;
    stopListening();
    for (const warning of unknownSpeakerNames(context)) logger.warn(warning);
  }, closing.signal);
  const tools: BridgeTool[] = [
    ...coreAudioTools(parts).map((tool) => ({ ...tool, category: "audio", listed: true })),
    ...moreAudioTools(parts).map((tool) => ({ ...tool, category: "audio", listed: false })),
  ];
  return {
    tools: () => tools,
    linkRoutes: mediaRoutes(parts.links, renders, closing.signal),
    close() {
      closing.abort();
      stopQuietening();
      renders.close();
    },
  };
}
