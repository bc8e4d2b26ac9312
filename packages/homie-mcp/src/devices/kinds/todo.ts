import { didYouMean, foldName, HomieError, isRecord, listOf, quote, shorten } from "@homie/core";
import { z } from "zod";
import { type Entity, hasFeature, isAvailable } from "../../home/entity.js";
import type { Home } from "../../home/home.js";
import { text } from "../fields.js";
import {
  type Action,
  CHANGES,
  command,
  type DeviceKind,
  fieldIf,
  reads,
  serviceCall,
  writes,
} from "../kind.js";

const [CREATE, DELETE, UPDATE, DUE_DATE, DUE_DATETIME, DESCRIPTION] = [1, 2, 4, 16, 32, 64];
const PAGE_SIZE = 50;

interface Item {
  uid?: string;
  summary: string;
  status: "needs_action" | "completed";
  due?: string;
}

async function readItems(home: Home, list: Entity): Promise<Item[]> {
  if (!isAvailable(list))
    throw new HomieError("unavailable", `${list.name} is unavailable. Check it in Home Assistant.`);
  const data = { status: ["needs_action", "completed"] };
  const call = { domain: "todo", service: "get_items", entityId: list.id, data, returnResponse: true };
  const { response } = await home.call(call);
  const answer = isRecord(response) ? response[list.id] : undefined;
  return isRecord(answer) && Array.isArray(answer.items) ? (answer.items as Item[]) : [];
}

/** Home Assistant wants an item's exact text. Of two that read the same, one with `status` is meant. */
async function findItem(home: Home, list: Entity, typed: string, status: Item["status"]): Promise<Item> {
  const items = await readItems(home, list);
  const exact = items.filter(({ summary }) => summary === typed);
  const folded = foldName(typed);
  const alike =
    exact.length > 0 ? exact : items.filter(({ summary }) => folded !== "" && foldName(summary) === folded);
  const item = alike.find((other) => other.status === status) ?? alike[0];
  if (item) return item;
  const names = items.map(({ summary }) => shorten(summary, 60));
  const hint =
    didYouMean(typed, names) || (names.length > 0 ? ` It has: ${listOf(names)}.` : " It is empty.");
  throw new HomieError("unknown_item", `${list.name} has no ${quote(typed)}.${hint}`);
}

function listsItems(home: Home, list: Entity): Action {
  const fields = { completed: z.boolean().optional(), cursor: z.number().int().min(0).optional() };
  return reads("list_items", fields, async ({ completed = false, cursor = 0 }) => {
    const all = (await readItems(home, list)).filter(({ status }) => (status === "completed") === completed);
    const items = all
      .slice(cursor, cursor + PAGE_SIZE)
      .map(({ summary, due }) => ({ item: shorten(summary, 200), due }));
    const next = cursor + PAGE_SIZE < all.length ? cursor + PAGE_SIZE : undefined;
    const lines = [
      `${list.name}: ${all.length} ${completed ? "completed" : "to do"}.`,
      ...items.map(({ item, due }) => `- ${item}${due ? ` (due ${due})` : ""}`),
      ...(next ? [`For more, pass cursor ${next}.`] : []),
    ];
    return { text: lines.join("\n"), data: { items, total: all.length, cursor: next } };
  });
}

function addsItem(list: Entity): Action {
  const forms = [
    hasFeature(list, DUE_DATE) && "YYYY-MM-DD",
    hasFeature(list, DUE_DATETIME) && "YYYY-MM-DD HH:MM",
  ].filter(Boolean);
  const fields = {
    item: text,
    ...fieldIf(forms.length > 0, "due", text.describe(forms.join(" or "))),
    ...fieldIf(hasFeature(list, DESCRIPTION), "description", text),
  };
  return writes("add_item", fields, ({ item, due, description }) => {
    const data = { item, description, [due?.includes(":") ? "due_datetime" : "due_date"]: due };
    return serviceCall(list, "add_item", `add ${quote(item)}`, { ...CHANGES, data });
  });
}

export default {
  domains: ["todo"],
  isPlain: true,
  noun: () => "to-do list",
  actions(list, { home }) {
    const edits = (verb: string, service: string, usually: Item["status"], status?: Item["status"]): Action =>
      writes(`${verb}_item`, { item: text }, async (args) => {
        const item = await findItem(home, list, args.item, usually);
        // The list's state is the number of open items, so only a change to that can be seen.
        const isSeen = (item.status === "needs_action") !== (status === "needs_action");
        const data = { item: item.uid ?? item.summary, status };
        return serviceCall(list, service, `${verb} ${quote(item.summary)}`, { ...(isSeen && CHANGES), data });
      });
    return [
      listsItems(home, list),
      hasFeature(list, CREATE) && addsItem(list),
      hasFeature(list, UPDATE) && edits("complete", "update_item", "needs_action", "completed"),
      hasFeature(list, UPDATE) && edits("reopen", "update_item", "completed", "needs_action"),
      hasFeature(list, DELETE) && edits("remove", "remove_item", "needs_action"),
      hasFeature(list, DELETE) && command(list, "remove_completed", "remove_completed_items"),
    ];
  },
} satisfies DeviceKind;
