import { type Cancel, type Clock, minutes, newSecret, type ToolCall } from "@homie/core";
import { acceptedContent, type CallToolResult, inputRequired } from "@modelcontextprotocol/server";
import { failedCall, type ToolReply, type ToolRequest } from "./service.js";

const ANSWER_LIMIT_MS = minutes(5);
const MOST_OPEN_QUESTIONS = 100;
const FORM_KEY = "approval";

/** A tool call that may outlive the request that began it. */
interface Running {
  /** The caller, the tool and its arguments. */
  identity: string;
  stopping: AbortController;
  /** Answers whichever request is waiting on the call now. */
  reply(reply: ToolReply | Promise<ToolReply>): void;
}

interface Question {
  running: Running;
  answer(yes: boolean): void;
  cancelTimer: Cancel;
}

const asForm = (message: string, requestState: string): ToolReply =>
  inputRequired({
    requestState,
    inputRequests: {
      [FORM_KEY]: inputRequired.elicit({
        message,
        requestedSchema: {
          type: "object",
          properties: { approve: { type: "boolean", title: "Approve", default: false } },
          required: ["approve"],
        },
      }),
    },
  });

/**
 * Puts a tool's questions to the person at the client. The tool waits here while its request returns
 * the question, and the request that brings the answer gets the tool's result. The secret that joins the two
 * works once, for the same caller, tool and arguments. The SDK plays both halves for a 2025 client.
 */
export class Asking {
  readonly #open = new Map<string, Question>();

  constructor(private readonly clock: Clock) {}

  call(
    callerName: string,
    request: ToolRequest,
    run: (call: Pick<ToolCall, "signal" | "confirm">) => Promise<CallToolResult>,
  ): Promise<ToolReply> {
    const identity = JSON.stringify([callerName, request.name, request.args]);
    if (request.answer) return this.#resume(identity, request.answer, request.signal);
    const running: Running = { identity, stopping: new AbortController(), reply: () => {} };
    const reply = nextReply(running, request.signal);
    const result = run({ signal: running.stopping.signal, confirm: (text) => this.#ask(running, text) });
    const finish = (): void => running.reply(result);
    result.then(finish, finish);
    return reply;
  }

  /** Every open question is answered no. */
  close(): void {
    for (const secret of this.#open.keys()) this.#abandon(secret);
  }

  #ask(running: Running, text: string): Promise<boolean> {
    if (running.stopping.signal.aborted) return Promise.resolve(false);
    const [oldest] = this.#open.keys();
    if (oldest && this.#open.size >= MOST_OPEN_QUESTIONS) this.#abandon(oldest);
    return new Promise((answer) => {
      const secret = newSecret();
      const cancelTimer = this.clock.after(ANSWER_LIMIT_MS, () => this.#abandon(secret));
      this.#open.set(secret, { running, answer, cancelTimer });
      running.reply(asForm(text, secret));
    });
  }

  async #resume(
    identity: string,
    { requestState, inputResponses }: NonNullable<ToolRequest["answer"]>,
    signal: AbortSignal,
  ): Promise<ToolReply> {
    const question = this.#open.get(requestState);
    if (question?.running.identity !== identity) {
      return failedCall({
        code: "approval_expired",
        message: "That answer is not for this call, was used already or came too late. Make the call again.",
      });
    }
    const reply = nextReply(question.running, signal);
    this.#settle(requestState, acceptedContent(inputResponses, FORM_KEY)?.approve === true);
    return reply;
  }

  #abandon(secret: string): void {
    this.#open.get(secret)?.running.stopping.abort();
    this.#settle(secret, false);
  }

  #settle(secret: string, yes: boolean): void {
    const question = this.#open.get(secret);
    this.#open.delete(secret);
    question?.cancelTimer();
    question?.answer(yes);
  }
}

/** Cancelling a request stops the call only until that request has its reply. */
function nextReply(running: Running, signal: AbortSignal): Promise<ToolReply> {
  return new Promise((resolve) => {
    const stop = (): void => running.stopping.abort();
    signal.addEventListener("abort", stop);
    running.reply = (reply) => {
      signal.removeEventListener("abort", stop);
      resolve(reply);
    };
  });
}
