import { createHash } from "node:crypto";
import { type Caller, HomieError, quote, seconds } from "@homie/core";
import { type Entity, isAvailable, textAttribute } from "../../home/entity.js";
import type { ToolContext } from "../../tools/context.js";
import { allowedUrl, openSource, type Source, sourceOf } from "../outside.js";
import type { StoredImage } from "./reader.js";

export const LARGEST_IMAGE_BYTES = 10_000_000;
const FETCH_LIMIT_MS = seconds(10);

// By the first bytes, whatever the server claims. SVG is left out: it can carry script.
const SIGNATURES: [RegExp, string][] = [
  [/^89504e47/, "image/png"],
  [/^ffd8ff/, "image/jpeg"],
  [/^47494638/, "image/gif"],
  [/^52494646.{8}57454250/, "image/webp"],
];

const isUrl = (source: string): boolean => source.includes("://");

function entityOf({ home, policy }: ToolContext, id: string, caller: Caller): Entity {
  const entity = /^(camera|image|media_player)\./i.test(id) ? home.entity(id.toLowerCase()) : undefined;
  if (entity && policy.canSee(entity, caller)) return entity;
  const hint = entity && policy.whyHidden(entity, caller);
  if (hint) throw new HomieError("hidden", hint);
  throw new HomieError(
    "unknown_target",
    `There is no image at ${quote(id)}. Give a URL, or the entity id of a camera, image or media player.`,
  );
}

/** Throws unless the caller may show this image. */
export function assertImageAllowed(context: ToolContext, source: string, caller: Caller): void {
  if (isUrl(source)) allowedUrl(context, source);
  else entityOf(context, source, caller);
}

function locate(context: ToolContext, source: string, caller: Caller): Source {
  if (isUrl(source)) return { url: allowedUrl(context, source) };
  const entity = entityOf(context, source, caller);
  const link = textAttribute(entity, "entity_picture_local") ?? textAttribute(entity, "entity_picture");
  if (link && isAvailable(entity)) return sourceOf(context, link);
  throw new HomieError("unavailable", `${entity.name} has no picture now. Try again when it has one.`);
}

export async function fetchImage(context: ToolContext, source: string, caller: Caller): Promise<StoredImage> {
  const limit = new AbortController();
  const cancel = context.clock.after(FETCH_LIMIT_MS, () => limit.abort());
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of await openSource(context, locate(context, source, caller), limit.signal)) {
      chunks.push(chunk as Buffer);
      size += (chunk as Buffer).length;
      if (size > LARGEST_IMAGE_BYTES)
        throw new HomieError("too_large", "That image is over 10 MB. Use a smaller one.");
    }
  } catch (error) {
    if (error instanceof HomieError) throw error;
    throw new HomieError("unreachable", "The image broke off, or took over 10 s. Try again.");
  } finally {
    cancel();
  }
  const bytes = Buffer.concat(chunks);
  const type = SIGNATURES.find(([signature]) => signature.test(bytes.toString("hex", 0, 12)))?.[1];
  if (!type)
    throw new HomieError(
      "not_an_image",
      "That is not a PNG, JPEG, GIF or WebP image. Give a direct link to one.",
    );
  return { id: createHash("sha256").update(bytes).digest("hex").slice(0, 16), type, bytes };
}
