import { isRecord } from "@homie/core";
import type { Change } from "../../timeline/cue.js";
import type { Entity } from "../entity.js";

const MASK = "***";
const SECRET_KEY =
  /(^|_)(code|pin|passcode|usercode|password|passphrase|secret|token|psk|credentials?|(api|access|private|encryption)_?key)s?$/i;
// These hold a link that carries a camera's or a player's token.
const PICTURE_KEY = /^entity_picture/;

/** Masks what makes a link a key: a password, a token in its query, or one of Homie's own unguessable paths. */
export function maskLinks(text: string): string {
  if (!text.includes("/")) return text;
  return text
    .replace(/(:\/\/)[^/\s@]{1,200}@/g, `$1${MASK}@`)
    .replace(/([?&][\w-]{0,30}(?:token|sig|signature|key|auth|password|pwd|secret)=)[^&\s"]+/gi, `$1${MASK}`)
    .replace(/(\/(?:screen|media|webhook|tts_proxy|hls)\/)[\w-]{20,}/g, `$1${MASK}`);
}

function maskSecrets(value: unknown): unknown {
  if (typeof value === "string") return maskLinks(value);
  if (Array.isArray(value)) return value.map(maskSecrets);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, SECRET_KEY.test(key) ? MASK : maskSecrets(item)]),
  );
}

const holdsPassword = (entity: Entity | undefined): boolean => entity?.attributes.mode === "password";

/** A state of this entity, now or in the past, that is fit to show. */
export const safeState = (entity: Entity, state = entity.state): string =>
  holdsPassword(entity) && !["unavailable", "unknown"].includes(state) ? MASK : maskLinks(state);

export function safeAttributes({ attributes }: Entity): Record<string, unknown> {
  const shown = Object.entries(attributes).filter(([key]) => !SECRET_KEY.test(key) && !PICTURE_KEY.test(key));
  return Object.fromEntries(shown.map(([key, value]) => [key, maskSecrets(value)]));
}

/** A call's data with its codes and passwords masked. */
export const safeData = (data: Readonly<Record<string, unknown>>, entity: Entity | undefined): unknown =>
  maskSecrets(holdsPassword(entity) ? { ...data, value: MASK } : data);

function secretsIn(value: unknown, isSecret: boolean): string[] {
  if (typeof value === "object" && value !== null)
    return Object.entries(value).flatMap(([key, item]) => secretsIn(item, isSecret || SECRET_KEY.test(key)));
  return isSecret && (typeof value === "string" || typeof value === "number") && value !== ""
    ? [String(value)]
    : [];
}

/** An integration's error may repeat the code that it was sent. */
export function maskEchoes(text: string, change: Change, entity: Entity | undefined): string {
  const secrets = change.type === "call" ? secretsIn(change.call.data, holdsPassword(entity)) : [];
  return secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), maskLinks(text));
}
