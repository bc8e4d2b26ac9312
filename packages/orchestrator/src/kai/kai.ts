import { codeOf, HomieError, listOf, messageOf, quote, toKey } from "@homie/core";
import { nearestExperience, readDirection } from "@homie/experiences";
import { LONGEST_REQUEST, type Reply, type Request, type Understanding } from "../request.js";
import { RequestLimit } from "../request-limit.js";
import { compose } from "./composing.js";
import type { Desk } from "./desk.js";
import { direct } from "./directing.js";
import { assertSteerable, BY_INTENT } from "./intents.js";
import { startExperience } from "./starting.js";
import { narrateRequest } from "./storytelling.js";

/** The coordinator. Every way in hands it the same request, and gets the same reply. */
export class Kai {
  readonly #understandings: readonly Understanding[];
  readonly #limit: RequestLimit;

  /** `more` are tried after runs and the library, and before a story or the model; `first` before runs. */
  constructor(
    private readonly desk: Desk,
    more: readonly Understanding[] = [],
    first: readonly Understanding[] = [],
  ) {
    this.#limit = new RequestLimit(desk.bridge.clock);
    this.#understandings = [
      (request) => desk.questions.answer(request),
      ...first,
      (request) => direct(desk, request),
      (request) => startExperience(desk, request),
      ...more,
      (request) => narrateRequest(desk, request),
      (request) => compose(desk, request),
    ];
  }

  /** Never rejects: a failure is a reply that names its cause. */
  async handle(asked: Request): Promise<Reply> {
    const { bridge } = this.desk;
    const request = { ...asked, text: asked.text.trim(), room: asked.room?.trim() || undefined };
    try {
      if (!request.text) throw new HomieError("invalid_input", 'The request is empty. Try "Good Morning".');
      if (request.text.length > LONGEST_REQUEST)
        throw new HomieError("too_large", `A request may have up to ${LONGEST_REQUEST} characters.`);
      if (!request.alarm) this.#limit.admit(request);
      // Stopping needs no Home Assistant: the cues are Homie's own.
      const trouble = readDirection(request.text)?.type === "stop" ? undefined : bridge.home.trouble;
      if (trouble) return { outcome: "failed", code: trouble.code, reply: trouble.message };
      assertSteerable(this.desk, request);
      if (request.intent) return await BY_INTENT[request.intent](this.desk, request);
      for (const understand of this.#understandings) {
        const reply = await understand(request);
        if (reply) return reply;
      }
      return this.#notUnderstood(request);
    } catch (error) {
      if (error instanceof HomieError) return { outcome: "refused", code: error.code, reply: error.message };
      if (!this.desk.closing.aborted)
        bridge.logger.error("A request failed", { error: error instanceof Error ? error.stack : error });
      return {
        outcome: "failed",
        code: codeOf(error),
        reply: `Homie could not do that: ${messageOf(error)}. Its log has more.`,
      };
    }
  }

  #notUnderstood({ text }: Request): Reply {
    const { experiences, broken } = this.desk.library.read();
    if (readDirection(text))
      return {
        outcome: "refused",
        code: "no_run",
        reply: 'Nothing is playing here to change. Start something first, such as "Cozy Sunday".',
      };
    const faulty = broken.find(({ id }) => id === toKey(text));
    if (faulty)
      return {
        outcome: "refused",
        code: "invalid_file",
        reply: `That experience does not load. ${faulty.problem}`,
      };
    const meant = nearestExperience(text, experiences);
    const sentences = [
      `No experience is called ${quote(text)}, so nothing was changed.`,
      meant
        ? `Did you mean "${meant.name}"?`
        : `Say one of these, alone: ${listOf(experiences.map(({ name }) => name))}.`,
      broken.length > 0 &&
        `${broken.length === 1 ? "One experience file does" : `${broken.length} experience files do`} not load; "homie check" says why.`,
    ];
    return {
      outcome: "refused",
      code: meant ? "unknown_experience" : "not_understood",
      reply: sentences.filter(Boolean).join(" "),
    };
  }
}
