import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { Emitter, type Feed, newSecret } from "@homie/core";
import type { Parts } from "../../parts.js";
import type { Sound } from "../synth/render.js";

const MIGRATIONS = ["CREATE TABLE media_key (secret TEXT NOT NULL) STRICT"];
const MOST_REMEMBERED = 256;

interface MediaLink {
  url: string;
  /** The unguessable part. A player may re-encode the rest of the address, but this it keeps. */
  token: string;
}

/**
 * Links to Homie's own sounds. Each is signed with a stored key, so it outlives a restart, and each is
 * new, so a fetch of it shows that the one speaker which was given it can reach Homie.
 */
export class MediaLinks {
  readonly #fetches = new Emitter<string>();
  /** The token of each link as it is fetched. */
  readonly fetches: Feed<string> = this.#fetches;
  readonly #fetched = new Set<string>();
  readonly #secret: string;

  constructor(private readonly parts: Pick<Parts, "store" | "publicAddress">) {
    const { store } = parts;
    store.migrate("media", MIGRATIONS);
    const kept = store.get<{ secret: string }>("SELECT secret FROM media_key")?.secret;
    this.#secret = kept ?? newSecret();
    if (!kept) store.run("INSERT INTO media_key VALUES (?)", this.#secret);
  }

  issue({ form, names }: Sound): MediaLink {
    // Sonos and DLNA players judge a link by its ending.
    const file = `${[form, ...names].join("-")}.wav`;
    const token = this.#sign(randomBytes(6).toString("hex"), file);
    return { token, url: `${this.parts.publicAddress.url}/media/${token}/${file}` };
  }

  /** The sound behind a link, which then counts as fetched. Undefined unless Homie issued it. */
  open(token: string, file: string): Sound | undefined {
    const [given, expected] = [Buffer.from(token), Buffer.from(this.#sign(token.slice(0, 12), file))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    this.#fetched.add(token);
    const [oldest = ""] = this.#fetched;
    if (this.#fetched.size > MOST_REMEMBERED) this.#fetched.delete(oldest);
    this.#fetches.emit(token);
    const [form, ...names] = file.replace(/\.wav$/, "").split("-");
    return { form: form === "bed" ? "bed" : "effect", names };
  }

  wasFetched(token: string): boolean {
    return this.#fetched.has(token);
  }

  /** The cause and the fix, for a speaker that never came for its link. */
  whyUnfetched(): string {
    const { url, configured } = this.parts.publicAddress;
    return configured
      ? `The speaker never fetched Homie's sound from ${url}. Check that HOMIE_PUBLIC_URL is this machine's address on the speaker's network, and that no firewall blocks its port.`
      : `The speaker never fetched Homie's sound, because ${url} is only Homie's own address. Set HOMIE_PUBLIC_URL to one that speakers can reach, such as http://192.168.1.20:4446.`;
  }

  #sign(nonce: string, file: string): string {
    return nonce + createHmac("sha256", this.#secret).update(`${nonce}/${file}`).digest("hex").slice(0, 32);
  }
}
