import { quote } from "@homie/core";
import { z } from "zod";
import type { Cue, CueRequest } from "../../timeline/cue.js";

export const MUSIC = "music";

const musicData = z.object({
  playlist: z.string(),
  volume: z.number().optional(),
  shuffle: z.boolean().optional(),
  /** Lower what is playing first, and return afterwards. */
  dip: z.boolean().optional(),
  /** It was asked for ahead of time, so the person may have moved on since. */
  planned: z.boolean().optional(),
  /** Why this cue was made, if something failed: it goes in the report. */
  because: z.string().optional(),
  /** A music service has just failed, so use none. */
  localOnly: z.boolean().optional(),
  /** It stands in for another speaker, and hands over no further. */
  standsIn: z.boolean().optional(),
  /** How often it has run out and begun again, which picks a folder's next file. */
  round: z.number().optional(),
});

export type MusicData = z.output<typeof musicData>;

export const isMusic = ({ change }: Cue): boolean => change.type === "perform" && change.performer === MUSIC;

export const musicDataOf = ({ change }: Cue): MusicData =>
  musicData.parse(change.type === "perform" ? change.data : undefined);

/** A stream's address may hold a password or a key, which no result or log should. */
export const withoutSecrets = (text: string): string =>
  text.includes("://") ? text.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//") : text;

export function musicRequest(entityId: string, data: MusicData, delayMs = 0): CueRequest {
  const volume = data.volume === undefined ? "" : ` at ${data.volume}%`;
  const summary = `${data.dip ? "switch to" : "play"} ${quote(withoutSecrets(data.playlist))}${volume}`;
  return {
    entityId,
    delayMs,
    change: {
      type: "perform",
      performer: MUSIC,
      data: { ...data, planned: delayMs > 0 || undefined },
      summary,
    },
  };
}
