import { type Clock, HomieError } from "@homie/core";
import { bareMessage } from "@homie/experiences";
import { Recent } from "../../recent.js";
import { ANSWER_WITHIN_MS, type Reply, type Request } from "../../request.js";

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
  readonly #asked: Recent<{ caller: string; take: TakeAnswer }>;

  constructor(clock: Clock) {
    this.#asked = new Recent(clock, ANSWER_WITHIN_MS);
  }

  readonly ask: Ask = ({ sender, caller }, question, take) => {
    this.#asked.set(sender.id, { caller: caller.name, take });
    return { outcome: "question", reply: question };
  };

  answer(request: Request): Reply | undefined {
    const asked = this.#asked.take(request.sender.id);
    if (asked?.caller !== request.caller.name) return undefined;
    if (/^(never ?mind|forget it|cancel( that)?|neither|none)$/.test(bareMessage(request.text)))
      return { outcome: "done", reply: "No schedule was changed." };
    return asked.take(request);
  }
}
