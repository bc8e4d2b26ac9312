import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Reply } from "@homie/orchestrator";
import type { House } from "@homie/simulator";
import { type Case, homeOf, type PartialState } from "./data.js";
import { withHomie } from "./served-homie.js";

const SETTLES_WITHIN_MS = 8000;

export interface Verdict {
  passed: boolean;
  reply: Reply;
  /** Devices that changed, and that the case does not expect to. */
  wrong: string[];
}

function holds(
  house: House,
  id: string,
  { state, attributes = {} }: PartialState,
  ignored: readonly string[] = [],
): boolean {
  const now = house.state(id);
  const isSame = ([key, value]: [string, unknown]): boolean =>
    ignored.includes(key) || isDeepStrictEqual(now.attributes[key] ?? null, value);
  return (
    (state === undefined || ignored.includes("state") || now.state === state) &&
    Object.entries(attributes).every(isSame)
  );
}

/** Whole words only, so that "no" is not found in "now". */
const mentions = (reply: string, wanted: string): boolean =>
  new RegExp(`(?<![a-z0-9])${wanted.replace(/[^\w ]/g, "\\$&")}(?![a-z0-9])`, "i").test(reply);

export function judge(test: Case): Promise<Verdict> {
  const home = homeOf(test.home, test.setup);
  const ids = home.entities?.map(({ entity_id }) => entity_id.toLowerCase()) ?? [];
  return withHomie(home, async (say, house) => {
    const read = (id: string): PartialState => {
      const { state, attributes } = house.state(id);
      return structuredClone({ state, attributes });
    };
    const before = new Map(ids.map((id) => [id, read(id)]));
    const reply = await say(test.sentence, test.context_area);
    const isMoving = (): boolean =>
      ids.some((id) => /^(opening|closing|locking|unlocking)$/.test(house.state(id).state));
    for (let waitedMs = 0; isMoving() && waitedMs < SETTLES_WITHIN_MS; waitedMs += 50) await delay(50);

    const changed = ids.filter((id) => !isDeepStrictEqual(before.get(id), read(id)));
    const wrong = changed.filter(
      (id) => test.kind === "no_change" || !(id in test.expect || test.ignore[id]?.includes("state")),
    );
    const isAsExpected = Object.entries(test.expect).every(([id, wanted]) =>
      holds(house, id, wanted, test.ignore[id]),
    );
    const isAnswered =
      test.expect_response?.some((wanted) => reply.outcome === "answered" && mentions(reply.reply, wanted)) ??
      true;
    return { passed: isAsExpected && isAnswered && wrong.length === 0, reply, wrong };
  });
}
