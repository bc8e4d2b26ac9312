import { z } from "zod";
import { HouseError } from "../hub/errors.js";
import { type CommandHandler, command, requireAdmin } from "./command.js";

const PUNCTUATION = /[.。,，?¿？؟!¡！;；:：’]/gu;
const SYNTAX: Record<string, string> = { "[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|" };

/** Reads Home Assistant's sentence syntax: `[optional]`, `(one|other)` and `{wildcard}`. */
function patternOf(sentence: string): RegExp {
  const source = sentence.replace(/\{(\w+)\}|\s+|[^\p{L}\p{N}]/gu, (piece, slot?: string) => {
    if (slot) return `(?<${slot}>.+?)`;
    return piece.trim() ? (SYNTAX[piece] ?? `\\u{${piece.codePointAt(0)?.toString(16)}}`) : "\\s*";
  });
  return new RegExp(`^(?:${source})$`, "iu");
}

const trigger = z.looseObject({
  platform: z.literal("conversation").optional(),
  trigger: z.literal("conversation").optional(),
  command: z.union([z.string(), z.array(z.string()).min(1)]),
});

const text = z.string().nullish();

export const VOICE_COMMANDS: Record<string, CommandHandler> = {
  subscribe_trigger: command({ trigger: z.union([trigger, z.array(trigger)]) }, (message, request) => {
    requireAdmin(request);
    const sentences = [message.trigger].flat().flatMap(({ command }) => command);
    if (sentences.some((sentence) => !sentence || sentence.search(PUNCTUATION) >= 0))
      throw new HouseError("invalid_format", "sentence should not be empty or contain punctuation");
    const patterns = sentences.map(patternOf);
    const cancel = request.hub.sentences.on((said) => {
      const words = said.text.replace(PUNCTUATION, "").trim();
      const match = patterns.map((pattern) => pattern.exec(words)).find(Boolean);
      if (!match) return;
      said.matched = true;
      const slots = { ...match.groups };
      const details = Object.fromEntries(
        Object.entries(slots).map(([name, value]) => [name, { name, text: value, value }]),
      );
      const heard = {
        sentence: said.text,
        slots,
        details,
        device_id: said.deviceId,
        satellite_id: said.satelliteId,
      };
      request.emit({
        variables: { trigger: { id: "0", idx: "0", alias: null, platform: "conversation", ...heard } },
        context: null,
      });
    });
    request.keep(cancel);
  }),

  // The simulator has none of Assist's own intents: a sentence that no trigger takes is not understood.
  "conversation/process": command(
    {
      text: z.string(),
      conversation_id: text,
      language: text,
      agent_id: text,
      device_id: text,
      satellite_id: text,
    },
    (message, { hub }) => {
      const said = {
        text: message.text,
        deviceId: message.device_id ?? null,
        satelliteId: message.satellite_id ?? null,
        matched: false,
      };
      hub.sentences.emit(said);
      const speech = said.matched ? "Done" : "Sorry, I couldn't understand that";
      return {
        response: {
          speech: { plain: { speech, extra_data: null } },
          card: {},
          language: message.language ?? "en",
          response_type: said.matched ? "action_done" : "error",
          data: said.matched ? { success: [], failed: [] } : { code: "no_intent_match" },
        },
        conversation_id: message.conversation_id ?? hub.bus.newContext().id,
        continue_conversation: false,
      };
    },
  ),
};
