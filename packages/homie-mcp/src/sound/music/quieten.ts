import { type Cancel, every, seconds } from "@homie/core";
import { volumeLimit } from "../limits.js";
import type { SoundParts } from "../parts.js";
import { isPlaying, volumeOf } from "../player.js";
import { warnIfItFails, writeAs } from "./again.js";
import { isStillOn } from "./our-music.js";

const CHECK_EVERY_MS = seconds(40);

/** Turns our music down as quiet hours begin. Only then: whoever turns it up by hand afterwards has the last word. */
export function quietenOnTime(parts: SoundParts): Cancel {
  const { ours, context } = parts;
  if (context.config.sound.quiet_hours.length === 0) return () => {};
  return every(context.clock, CHECK_EVERY_MS, () => {
    for (const playing of ours.all()) {
      const speaker = context.home.entity(playing.entityId);
      if (!speaker || !isPlaying(speaker) || !isStillOn(speaker, playing)) continue;
      const { percent, began } = volumeLimit(context, speaker, playing.origin.purpose);
      if (!began || (volumeOf(speaker) ?? 0) <= percent) continue;
      const change = { type: "set", to: { volume: percent } } as const;
      warnIfItFails(parts, writeAs(parts, playing.origin, [{ entityId: speaker.id, delayMs: 0, change }]));
    }
  });
}
