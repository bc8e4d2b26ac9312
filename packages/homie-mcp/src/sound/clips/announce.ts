import type { Outcome } from "../../timeline/cue.js";
import type { Deck } from "../deck.js";
import { contentOf, volumeCall, volumeOf } from "../player.js";
import { readySpeakers } from "../volume.js";
import type { Clip } from "./clip.js";

const FETCH_LIMIT_MS = 4000;
const SIGN_LIMIT_MS = 1500;
// Where each integration takes an announcement's own volume, in percent.
const VOLUME_EXTRA: Readonly<Record<string, string>> = {
  sonos: "volume",
  music_assistant: "announce_volume",
};

/** The player lowers or pauses its own music, and brings it back. */
export async function announce(
  deck: Deck,
  { playable: { call, token }, lengthMs, done, volume }: Clip,
  usualVolume: number | undefined,
): Promise<Outcome> {
  const before = deck.speaker;
  const { links, context } = deck.parts;
  const volumeKey = VOLUME_EXTRA[before.platform ?? ""];
  // One that was cut short may have left its own volume behind.
  const playsAt = volumeKey || usualVolume === undefined ? usualVolume : (volume ?? usualVolume);
  if (playsAt !== volumeOf(before)) await readySpeakers(deck, playsAt);
  const extra = volume !== undefined && volumeKey ? { extra: { [volumeKey]: volume } } : undefined;
  const sentAt = context.clock.elapsed();
  try {
    const seen = (): boolean =>
      token
        ? links.wasFetched(token)
        : deck.speaker.state !== before.state || contentOf(deck.speaker) !== contentOf(before);
    // Music Assistant answers only when the announcement is over, so the watching starts first.
    const watching = deck.waitFor(seen, token ? FETCH_LIMIT_MS : SIGN_LIMIT_MS);
    await deck.send(
      { ...call, entityId: before.id, data: { ...call.data, announce: true, ...extra } },
      lengthMs,
    );
    if ((await watching) || seen()) return { status: "done", note: done };
    if (token) return { status: "failed", code: "link_not_fetched", note: links.whyUnfetched() };
    return {
      status: "pending",
      note: `${before.name} took the announcement, and does not report whether it was heard.`,
    };
  } finally {
    if (usualVolume !== undefined && playsAt !== usualVolume) {
      await deck.waitFor(() => false, sentAt + lengthMs - context.clock.elapsed());
      await deck.sendIfPossible(volumeCall(before.id, deck.stage.levelsNow().volume ?? usualVolume));
    }
  }
}
