import { HomieError, listOf } from "@homie/core";
import { isAvailable } from "../../home/entity.js";
import type { ToolContext } from "../../tools/context.js";

const WORDS_PER_SECOND = 2.3;
const LETTERS_PER_SECOND = 13;

/** Roughly, and on the long side: for a player that does not say when the speech has ended. */
export const speechSeconds = (message: string): number =>
  1 + Math.max(message.split(/\s+/).length / WORDS_PER_SECOND, message.length / LETTERS_PER_SECOND);

function chooseEngine({ config, home, policy }: ToolContext): string {
  const { engine } = config.sound.voice;
  const engines = home
    .entities()
    .filter((entity) => entity.domain === "tts" && isAvailable(entity) && !policy.isDenied(entity))
    // Home Assistant sets up Google's by itself, so any other was someone's choice.
    .sort(
      (one, other) =>
        Number(one.platform === "google_translate") - Number(other.platform === "google_translate"),
    )
    .map(({ id }) => id);
  const chosen = engines.find((id) => id === (engine ?? id));
  if (chosen) return chosen;
  throw new HomieError(
    "no_voice",
    engine
      ? `The voice ${engine} is not available. Set sound.voice.engine in homie.yaml to one that is: ${listOf(engines) || "there are none"}.`
      : "Home Assistant has no text-to-speech. Add one, such as Piper, in Settings, Devices & services.",
  );
}

/** What `tts.speak` would hand to the player. Made here, it can carry a volume and reach a browser screen. */
export function speechId(context: ToolContext, message: string): string {
  const { name, language } = context.config.sound.voice;
  const query = new URLSearchParams({ message, ...(language && { language }), ...(name && { voice: name }) });
  return `media-source://tts/${chooseEngine(context)}?${query.toString()}`;
}
