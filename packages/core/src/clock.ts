export type Cancel = () => void;

/** Everything that waits or reads the time takes a clock, so that tests can play hours at once. */
export interface Clock {
  /** Wall time in epoch milliseconds. It can jump. */
  now(): number;
  /** Milliseconds from an arbitrary start. It never jumps. */
  elapsed(): number;
  after(ms: number, run: () => void): Cancel;
}

// Node fires a longer timeout at once.
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, run) {
    let timer: NodeJS.Timeout;
    const arm = (leftMs: number): void => {
      timer =
        leftMs > LONGEST_TIMEOUT_MS
          ? setTimeout(() => arm(leftMs - LONGEST_TIMEOUT_MS), LONGEST_TIMEOUT_MS)
          : setTimeout(run, Math.max(0, Math.ceil(leftMs)));
    };
    arm(ms);
    return () => clearTimeout(timer);
  },
};

export function every(clock: Clock, ms: number, run: () => void): Cancel {
  const tick = (): void => {
    cancel = clock.after(ms, tick);
    run();
  };
  let cancel = clock.after(ms, tick);
  return () => cancel();
}

/** Resolves early on abort and never rejects: check the signal afterwards. */
export function sleep(clock: Clock, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const wake = (): void => {
      cancel();
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.after(ms, wake);
    signal?.addEventListener("abort", wake);
  });
}

/** Settles as `work` does, or rejects with `late()`. The work itself is not stopped. */
export function within<T>(clock: Clock, ms: number, work: Promise<T>, late: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => reject(late()));
    void work.then(resolve, reject).finally(cancel);
  });
}
