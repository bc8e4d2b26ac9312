import type { Entity } from "../../home/entity.js";
import type { MediaLinks } from "../media/links.js";
import { withoutSecrets } from "../music/request.js";
import { mediaCall } from "../player.js";
import type { Sound } from "../synth/render.js";
import { isMusic } from "../synth/sounds.js";
import { LOCAL_MEDIA } from "./local-media.js";
import type { Playable } from "./source.js";
import { isSpotify } from "./spotify.js";

export const FROM_URL = "its URL";

const SPOTIFY_KIND =
  /^(?:spotify:|https:\/\/open\.spotify\.com\/)(?:.*[:/])?(playlist|album|artist|track|show|episode)[:/]/;

/** Cast hands the type to its receiver, which wants a MIME type; Sonos refuses one. */
const audioType = ({ platform }: Entity, mime: string): string => (platform === "cast" ? mime : "music");

/** Undefined if this player could not play it. */
export function fromUrl(player: Entity, url: string): Playable | undefined {
  const kind = SPOTIFY_KIND.exec(url)?.[1];
  if (isSpotify(player) && !kind) return undefined;
  const call = mediaCall(player.id, url, kind ?? audioType(player, "audio/mpeg"));
  const isLocal = url.startsWith(LOCAL_MEDIA);
  const source = kind ? "Spotify" : isLocal ? "local media" : FROM_URL;
  return { title: withoutSecrets(url), source, isPlaylist: true, isLocal, call };
}

/** Undefined if this player could not play it. */
export function fromSound(player: Entity, sound: Sound, links: MediaLinks): Playable | undefined {
  if (isSpotify(player)) return undefined;
  const { url, token } = links.issue(sound);
  const names = sound.names.map((name) => (isMusic(name) && name !== "pad" ? `${name} music` : name));
  const title = names.join(" + ").replaceAll("_", "-");
  // Cast treats media as a live stream unless it is told otherwise.
  const extra = player.platform === "cast" ? { extra: { title, stream_type: "BUFFERED" } } : undefined;
  const call = mediaCall(player.id, url, audioType(player, "audio/wav"), extra);
  return { title, source: "Homie's synthesiser", isPlaylist: true, isLocal: true, call, sound, token };
}
