import { type Entity, readLevels } from "@homie/mcp";
import type { Reply } from "../../request.js";
import type { Values } from "../language/phrasing.js";
import type { Scene } from "../scene.js";
import type { Sighting } from "./perform.js";

const MOST_SENTENCES = 6;
const UNDER_WAY = ["opening", "closing", "locking", "unlocking", "returning", "arming", "buffering"];
const REFUSALS = [
  "approval_required",
  "approval_declined",
  "hidden",
  "denied",
  "forbidden",
  "read_only",
  "unsupported",
  "invalid_input",
  "unknown_item",
  "unknown_color",
];

/** The reply's key and values for one device. Devices with the same share a sentence. */
function newsOf(
  scene: Scene,
  { entity, deed, status, code, note, delaySeconds }: Sighting,
): [key: string, values: Values] {
  const { phrasing, bridge } = scene;
  if (status === "failed")
    return phrasing.has(`failed_${code}`) ? [`failed_${code}`, {}] : ["failed", { note }];
  const now = bridge.home.entity(entity.id) ?? entity;
  const level =
    deed.shows && (status === "done" || status === "unchanged") ? readLevels(now)[deed.shows] : undefined;
  const values = { ...deed.values, ...(level !== undefined && { value: Math.round(level) }) };
  const result = phrasing.say(`result_${deed.result}`, values);
  if (status === "scheduled")
    return delaySeconds > 0
      ? ["scheduled", { result, length: phrasing.duration(delaySeconds) }]
      : ["fading", { result }];
  if (status === "pending")
    return UNDER_WAY.includes(now.state)
      ? ["is", { state: phrasing.say(`state_${now.state}`) }]
      : [
          phrasing.has(`pending_${deed.result}`) ? `pending_${deed.result}` : "pending",
          { ...values, result },
        ];
  // A note says what a device did in place of what was asked.
  if (note && (code || deed.result === "music" || deed.result.startsWith("color")))
    return ["noted", { note }];
  const key = status === "unchanged" ? "already" : "done";
  return [phrasing.has(`${key}_${deed.result}`) ? `${key}_${deed.result}` : key, { ...values, result }];
}

/** Several items that were added to one list make one sentence. */
function withItemsJoined({ phrasing }: Scene, sightings: readonly Sighting[]): Sighting[] {
  const isAdded = ({ deed, status }: Sighting): boolean => deed.result === "add" && status === "done";
  return sightings.map((sighting) => {
    if (!isAdded(sighting)) return sighting;
    const items = sightings
      .filter((other) => isAdded(other) && other.entity.id === sighting.entity.id)
      .map(({ deed }) => String(deed.values?.value));
    return { ...sighting, deed: { ...sighting.deed, values: { value: phrasing.list(items) } } };
  });
}

/** A short reply that can be spoken, made only of what was observed. */
export function report(scene: Scene, sightings: readonly Sighting[], guarded: readonly Entity[]): Reply {
  const { phrasing } = scene;
  const failed = sightings.filter(({ status }) => status === "failed");
  // Beside devices that changed, those that had no need to are no news.
  const isNews = ({ status, deed }: Sighting): boolean =>
    status !== "unchanged" ||
    !sightings.some((other) => other.status === "done" && other.deed.result === deed.result);
  const lines = new Map<string, { key: string; values: Values; names: Set<string> }>();
  for (const sighting of withItemsJoined(scene, sightings.filter(isNews))) {
    const [key, values] = newsOf(scene, sighting);
    const id = JSON.stringify([key, values]);
    lines.set(id, {
      key,
      values,
      names: (lines.get(id)?.names ?? new Set<string>()).add(sighting.entity.name),
    });
  }
  if (guarded.length > 0)
    lines.set("guarded", { key: "guarded", values: {}, names: new Set(guarded.map(({ name }) => name)) });

  const isTrouble = ({ key }: { key: string }): number => Number(/^(failed|pending|guarded)/.test(key));
  const told = [...lines.values()].sort((a, b) => isTrouble(a) - isTrouble(b)).slice(-MOST_SENTENCES);
  const sentences = told.map(({ key, values, names }) =>
    phrasing.say(key, { ...values, ...phrasing.subject([...names]) }),
  );
  const reply = [...sentences, ...(lines.size > told.length ? [phrasing.say("and_others")] : [])].join(" ");
  const held = failed.find(({ code }) => code === "approval_required");
  const waits = held && { code: held.code, approval: held.approval };
  if (failed.length < sightings.length) return { outcome: "done", reply, ...waits };
  const code = failed[0]?.code;
  return { outcome: REFUSALS.includes(code ?? "") ? "refused" : "failed", reply, code, ...waits };
}
