import { HomieError, messageOf } from "@homie/core";
import { downloadTooLarge, LIMITS } from "../limits.js";
import { harmless } from "../words.js";

/** The body at an address, up to the limit. A failure names only the host, as the rest may hold a secret. */
export async function download(address: URL): Promise<Buffer> {
  const failed = (why: string): HomieError =>
    new HomieError("fetch_failed", `Cannot fetch from ${address.host}: ${harmless(why)}.`);
  const url = Object.assign(new URL(address), { username: "", password: "" });
  try {
    const login = btoa(decodeURIComponent(`${address.username}:${address.password}`));
    const response = await fetch(url, {
      headers: address.username ? { authorization: `Basic ${login}` } : {},
      signal: AbortSignal.timeout(LIMITS.fetchMs),
    });
    if (!response.ok) throw failed(`it answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    const body: AsyncIterable<Uint8Array> | [] = response.body ?? [];
    for await (const chunk of body) {
      size += chunk.length;
      if (size > LIMITS.downloadBytes) throw downloadTooLarge();
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof HomieError) throw error;
    throw failed(messageOf(error instanceof Error ? (error.cause ?? error) : error));
  }
}
