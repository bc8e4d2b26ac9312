import { createHash } from "node:crypto";

const LONGEST_NAME = 40;
const HASH_LENGTH = 8;
const PLAIN_ID = /^[a-z][a-z0-9]*(_[a-z0-9]+)*\.[a-z0-9]+(_[a-z0-9]+)*$/;

/**
 * `light.bedside` gives `light__bedside`. The name depends on the id alone, so no restart and no other
 * entity changes it. No id and no other tool has a double underscore, so it is nobody else's:
 * with a single one, `switch.devices` would be the general `switch_devices`.
 */
export function toolNameOf(entityId: string): string {
  const name = entityId.replace(".", "__");
  if (name.length <= LONGEST_NAME && PLAIN_ID.test(entityId)) return name;
  const hash = createHash("sha256").update(entityId).digest("hex").slice(0, HASH_LENGTH);
  const readable = name.replace(/[^a-z0-9_]/g, "").replace(/^(?![a-z])/, "x");
  return `${readable.slice(0, LONGEST_NAME - HASH_LENGTH - 2).replace(/_+$/, "")}__${hash}`;
}
