import { type Clock, HomieError, minutes } from "@homie/core";
import { bareMessage } from "@homie/experiences";
import type { Reply, Request } from "../../request.js";

const ANSWER_WITHIN_MS = minutes(5);

/** Gives nothing if the request is no answer. */
type TakeAnswer = (answer: Request) => Reply | undefined;

export type Ask = (request: Request, question: string, take: TakeAnswer) => Reply;

/** For a caller that cannot be asked anything. */
export const refuseToAsk: Ask = (_request, question) => {
  throw new HomieError("ambiguous", `${question} Nothing was scheduled: ask again, and say which.`);
};

/** Takes an answer that fits exactly one of the patterns, which see it without case or punctuation. */
export const choice =
  (...options: readonly [RegExp, (answer: Request) => Reply][]): TakeAnswer =>
  (answer) => {
    const fitting = options.filter(([pattern]) => pattern.test(bareMessage(answer.text)));
    return fitting.length === 1 ? fitting[0]?.[1](answer) : undefined;
  };

/** Questions about schedules. Only the same sender's next request can answer one. */
export class Questions {
  readonly #asked = new Map<string, { atMs: number; caller: string; take: TakeAnswer }>();

  constructor(private readonly clock: Clock) {}

  readonly ask: Ask = ({ sender, caller }, question, take) => {
    const nowMs = this.clock.elapsed();
    for (const [id, { atMs }] of this.#asked) if (nowMs - atMs > ANSWER_WITHIN_MS) this.#asked.delete(id);
    this.#asked.set(sender.id, { atMs: nowMs, caller: caller.name, take });
    return { outcome: "question", reply: question };
  };

  answer(request: Request): Reply | undefined {
    const asked = this.#asked.get(request.sender.id);
    this.#asked.delete(request.sender.id);
    if (asked?.caller !== request.caller.name || this.clock.elapsed() - asked.atMs > ANSWER_WITHIN_MS)
      return undefined;
    if (/^(never ?mind|forget it|cancel( that)?|neither|none)$/.test(bareMessage(request.text)))
      return { outcome: "done", reply: "No schedule was changed." };
    return asked.take(request);
  }
}
