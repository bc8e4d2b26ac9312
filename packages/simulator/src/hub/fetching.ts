export type Fetch = (url: string, init?: RequestInit) => Promise<Response>;

const isLoopback = (address: string): boolean =>
  URL.canParse(address) && /^(127(\.\d+){3}|localhost|\[::1\])$/.test(new URL(address).hostname);

/** The devices' way out of the simulator. It reaches this machine and no other, even by a redirect. */
export class Fetcher {
  readonly #fetch: Fetch | undefined;

  constructor(how: boolean | Fetch) {
    this.#fetch = how === true ? fetch : how || undefined;
  }

  /** Undefined if the house may not fetch, or not that address. */
  request(url: string, init?: RequestInit): Promise<Response> | undefined {
    if (!/^https?:/.test(url) || !isLoopback(url)) return undefined;
    return this.#fetch?.(url, { ...init, redirect: "manual" });
  }

  /** Asks for the first bytes, as a player does, and tells whether they came. */
  probe(url: string): Promise<boolean> | undefined {
    return this.request(url, { headers: { range: "bytes=0-43" } })
      ?.then(async ({ ok, body }) => {
        await body?.cancel();
        return ok;
      })
      .catch(() => false);
  }
}
