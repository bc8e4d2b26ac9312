import type { ServiceCall } from "./home.js";

/** Home Assistant's `MediaPlayerEntityFeature`. */
export const CAN = {
  pause: 1,
  seek: 2,
  setVolume: 4,
  mute: 8,
  previousTrack: 16,
  nextTrack: 32,
  turnOn: 128,
  turnOff: 256,
  playMedia: 512,
  stepVolume: 1024,
  selectSource: 2048,
  stop: 4096,
  play: 16_384,
  shuffle: 32_768,
  selectSoundMode: 65_536,
  browse: 131_072,
  repeat: 262_144,
  group: 524_288,
  announce: 1_048_576,
  enqueue: 2_097_152,
  search: 4_194_304,
} as const;

export const playerCall = (
  entityId: string,
  service: string,
  data?: Record<string, unknown>,
): ServiceCall => ({ domain: "media_player", service, entityId, data });
