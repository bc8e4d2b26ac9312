const PROOF_KEY = "homie-proof";

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Kept for each address, since two Homies can share an origin behind one proxy. */
const storageKey = (name: string): string => `${name}:${location.pathname}`;
const unstored = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(storageKey(name)) ?? unstored.get(name);
  } catch {
    return unstored.get(name);
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(storageKey(name), value);
  } catch {
    // The browser allows no storage, so it lasts as long as the page.
    unstored.set(name, value);
  }
}

/** `path` is relative to the page. */
export async function call<Result>(method: string, path: string, body?: unknown): Promise<Result> {
  const response = await fetch(path, {
    method,
    headers: { "content-type": "application/json", "x-homie-proof": recall(PROOF_KEY) ?? "none" },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch(() => undefined);
  const answer: unknown = await response?.json().catch(() => undefined);
  if (response?.ok && answer !== undefined) return answer as Result;
  const { message = "Homie did not answer. Check that it is running." } =
    (answer as { error?: { message: string } } | undefined)?.error ?? {};
  throw new ApiError(response?.status ?? 0, message);
}

/** Spends the link's key, if the address has one. Resolves with why that failed, if it did. */
export async function signInByLink(): Promise<string | undefined> {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return undefined;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    remember(PROOF_KEY, (await call<{ proof: string }>("POST", "session", { key })).proof);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
