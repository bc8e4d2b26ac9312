import { Readable } from "node:stream";
import { HomieError, messageOf, newSecret, type SoundCommand } from "@homie/core";
import type { HostedEntity, ServiceCall } from "../../home/home.js";
import { CAN } from "../../home/players.js";
import type { Parts } from "../../parts.js";
import { describeContent } from "../content.js";
import { openSource, type Source, sourceOf } from "../outside.js";
import type { Screen } from "../screen.js";

const { playMedia, play, pause, stop, setVolume, repeat } = CAN;
const SPEAKER_FEATURES = playMedia | play | pause | stop | setVolume | repeat;

export interface RelayedSound {
  type: string;
  body: ReadableStream<Uint8Array>;
}

/** A browser screen as a media player of the home. Its state is what its page reports. */
export class BrowserPlayer {
  readonly #hosted: HostedEntity;
  #media: { url: string; relay?: { id: string; source: Source } } | undefined;
  /** Whether the page has let go of the last sound, so that `playing` is about this one. */
  #mediaLoading = false;
  #repeat = "off";
  #reported = "";
  #wasSpeaker = false;

  constructor(
    private readonly parts: Parts,
    private readonly screen: Screen,
  ) {
    this.#hosted = parts.home.host(screen.record.entityId, screen.record.browser?.room, (call) =>
      this.#handle(call),
    );
    this.report();
  }

  report(): void {
    const { pages, record } = this.screen;
    const sound = pages.speaker?.report?.sound;
    if (sound?.state !== "playing") this.#mediaLoading = false;
    // Through a blip in the connection it stays a speaker, though an unavailable one.
    this.#wasSpeaker = sound !== undefined || (this.#wasSpeaker && !pages.anyHeard);
    const sounding = sound !== undefined && sound.state !== "idle" && !this.#mediaLoading;
    const state = pages.anyHeard
      ? this.#mediaLoading
        ? "buffering"
        : (sound?.state ?? "idle")
      : "unavailable";
    const attributes = {
      friendly_name: record.browser?.name,
      device_class: "tv",
      supported_features: this.#wasSpeaker ? SPEAKER_FEATURES : 0,
      plays_urls_only: true,
      ...(record.showing &&
        pages.shows(record.showing.id) && { content: describeContent(record.showing.content) }),
      ...(sound && { volume_level: Math.round(sound.volume * 100) / 100, repeat: this.#repeat }),
      ...(sounding && this.#media && { media_content_id: this.#media.url, media_content_type: "music" }),
    };
    const reported = JSON.stringify([state, attributes]);
    if (reported === this.#reported) return;
    this.#reported = reported;
    this.#hosted.report(state, attributes);
  }

  remove(): void {
    this.#hosted.remove();
  }

  /** The sound that it was told to play, fetched for the page, which may ask no other host. */
  async relay(id: string, signal: AbortSignal): Promise<RelayedSound | undefined> {
    const relay = this.#media?.relay;
    if (relay?.id !== id) return undefined;
    try {
      const response = await openSource(this.parts, relay.source, signal);
      const type = response.headers["content-type"] ?? "";
      if (/^(audio\/|video\/|application\/ogg)/.test(type))
        return { type, body: Readable.toWeb(response) as ReadableStream<Uint8Array> };
      response.destroy();
    } catch (error) {
      this.parts.logger.warn(`${this.screen.record.entityId} cannot play its sound: ${messageOf(error)}`);
    }
    return undefined;
  }

  #handle({ service, data = {} }: ServiceCall): void {
    const { name } = this.screen.record.browser ?? {};
    const page = this.screen.pages.speaker;
    if (!page)
      throw new HomieError("unsupported", `${name} cannot make sound yet. Open its page and touch it once.`);
    page.stream.send({ type: "sound", command: this.#commandFor(service, data) });
    this.report();
  }

  #commandFor(service: string, data: Record<string, unknown>): SoundCommand {
    switch (service) {
      case "play_media":
        return { action: "play", src: this.#load(String(data.media_content_id)) };
      case "media_play":
        return { action: "resume" };
      case "media_pause":
        return { action: "pause" };
      case "media_stop":
        return { action: "stop" };
      case "volume_set":
        return { action: "volume", level: Math.min(1, Math.max(0, Number(data.volume_level) || 0)) };
      case "repeat_set":
        this.#repeat = String(data.repeat);
        return { action: "repeat", on: data.repeat !== "off" };
      default:
        throw new HomieError(
          "unsupported",
          `A browser screen cannot ${service}. It can play a URL, pause, stop and set its volume.`,
        );
    }
  }

  /** Gives the address at which the page finds the sound, relative to its own. */
  #load(url: string): string {
    const { publicAddress } = this.parts;
    const parsed = URL.parse(url, "http://home-assistant");
    if (!parsed || !/^(https?:\/)?\//.test(url))
      throw new HomieError(
        "unsupported",
        "A browser screen plays only URLs. Give it one, or a mood that Homie can play itself.",
      );
    const own = url.startsWith(`${publicAddress.url}/media/`) && !parsed.searchParams.has("authSig");
    // Home Assistant signs these, and may name itself by another address than the one that Homie knows.
    const signed =
      parsed.pathname.startsWith("/api/tts_proxy/") ||
      (parsed.pathname.startsWith("/media/") && parsed.searchParams.has("authSig"));
    if (!own && !signed && url.startsWith("/"))
      throw new HomieError(
        "unsupported",
        "That path is not one of Home Assistant's sounds. Give a whole URL.",
      );
    const relay = own
      ? undefined
      : { id: newSecret(), source: sourceOf(this.parts, signed ? parsed.pathname + parsed.search : url) };
    [this.#media, this.#mediaLoading] = [{ url, relay }, true];
    return relay
      ? `${this.screen.record.link}/sounds/${relay.id}`
      : `..${url.slice(publicAddress.url.length)}`;
  }
}
