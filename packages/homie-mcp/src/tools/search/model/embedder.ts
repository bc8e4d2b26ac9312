import { type ChildProcess, fork } from "node:child_process";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { type Cancel, type Clock, minutes, seconds } from "@homie/core";
import type { ChildMessage } from "./child.js";

const extension = extname(import.meta.url);
const CHILD = fileURLToPath(new URL(`./child${extension}`, import.meta.url));
// What a download needs. Homie's tokens stay out of the child.
const PASSED_ON =
  /^(NODE_EXTRA_CA_CERTS|NODE_USE_\w+|SSL_CERT_\w+|(HTTPS?|NO)_PROXY|PATH|SYSTEMROOT|TE?MP(DIR)?)$/i;
const ANSWER_LIMIT_MS = minutes(1);
const IDLE_MS = { query: minutes(2), index: seconds(15) };

interface Job {
  text: string;
  purpose: keyof typeof IDLE_MS;
  resolve(vector: Int8Array): void;
  reject(error: Error): void;
}

export interface EmbedderOptions {
  clock: Clock;
  folder: string;
  /** A mirror of huggingface.co. */
  endpoint?: string;
}

/** Turns text into vectors, in a process that is started at need and let go when idle. */
export class Embedder {
  readonly #waiting: Job[] = [];
  #child: ChildProcess | undefined;
  #isReady = false;
  #running: Job | undefined;
  #keepUntilMs = 0;
  #cancelTimer: Cancel | undefined;
  #isClosed = false;

  constructor(private readonly options: EmbedderOptions) {}

  /** The first call may wait for a download. Queries go before indexing. */
  embed(text: string, purpose: Job["purpose"]): Promise<Int8Array> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw new Error("Homie is stopping");
      this.#child ??= this.#start();
      this.#waiting.push({ text, purpose, resolve, reject });
      this.#next();
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#stop("Homie is stopping");
  }

  #start(): ChildProcess {
    const { folder, endpoint } = this.options;
    const passed = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
    const child = fork(CHILD, [folder], {
      // Standard output may be a client's JSON-RPC stream.
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
      execArgv: extension === ".ts" ? ["--import", "tsx"] : [],
      env: { ...Object.fromEntries(passed), ...(endpoint && { HF_ENDPOINT: endpoint }) },
    });
    const ended = (cause: string): void => {
      if (this.#child === child) this.#stop(cause);
    };
    child.on("error", (error) => ended(`its process failed: ${error.message}`));
    child.on("exit", (code, signal) =>
      ended(`its process ended (${signal ?? code}), perhaps for lack of memory`),
    );
    child.on("message", (message: ChildMessage) => {
      if (message.type === "failed") return ended(message.cause);
      if (this.#child !== child) return;
      if (message.type === "vector") this.#running?.resolve(Int8Array.from(message.vector));
      [this.#isReady, this.#running] = [true, undefined];
      this.#next();
    });
    return child;
  }

  #next(): void {
    if (!this.#isReady || this.#running) return;
    const { clock } = this.options;
    this.#cancelTimer?.();
    const urgent = this.#waiting.findIndex(({ purpose }) => purpose === "query");
    const [job] = this.#waiting.splice(Math.max(0, urgent), 1);
    if (!job) {
      this.#cancelTimer = clock.after(this.#keepUntilMs - clock.elapsed(), () => this.#stop("idle"));
      return;
    }
    this.#running = job;
    this.#keepUntilMs = Math.max(this.#keepUntilMs, clock.elapsed() + IDLE_MS[job.purpose]);
    this.#cancelTimer = clock.after(ANSWER_LIMIT_MS, () => this.#stop("its process stopped answering"));
    this.#child?.send(job.text);
  }

  #stop(cause: string): void {
    const jobs = [this.#running, ...this.#waiting.splice(0)];
    this.#cancelTimer?.();
    this.#child?.kill("SIGKILL");
    [this.#child, this.#running, this.#isReady] = [undefined, undefined, false];
    for (const job of jobs) job?.reject(new Error(cause));
  }
}
