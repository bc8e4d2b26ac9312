import { type Domain, perEntity, service } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { validationError } from "../hub/errors.js";
import { field } from "../hub/fields.js";

const [CREATE, DELETE, UPDATE] = [1, 2, 4];

type Item = { uid: string; summary: string; status: string } & Record<string, unknown>;

const listOf = perEntity(() => ({ items: [] as Item[], made: 0 }));

function add(entity: Entity, given: Record<string, unknown>): void {
  const list = listOf(entity);
  list.items.push({ summary: "", uid: String(++list.made), status: "needs_action", ...given });
}

function find(entity: Entity, wanted: string): Item {
  const item = listOf(entity).items.find(({ uid, summary }) => wanted === uid || wanted === summary);
  if (!item) throw validationError(`Unable to find to-do list item: ${wanted}`);
  return item;
}

function drop(entity: Entity, goes: (item: Item) => boolean): void {
  const list = listOf(entity);
  list.items = list.items.filter((item) => !goes(item));
  entity.report();
}

const DETAILS = {
  due_date: field.text().optional(),
  due_datetime: field.text().optional(),
  description: field.text().optional(),
};
const defined = (values: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));

export const todo: Domain = {
  attributes: { supported_features: CREATE | DELETE | UPDATE },
  added(entity) {
    const { todo_items: listed } = entity.attributes;
    const items: (string | Record<string, unknown>)[] =
      entity.spec.items ?? (Array.isArray(listed) ? listed : []);
    for (const item of items) add(entity, typeof item === "string" ? { summary: item } : item);
  },
  present: (entity) => ({
    state: String(listOf(entity).items.filter(({ status }) => status === "needs_action").length),
    attributes: { ...entity.attributes, todo_items: undefined },
  }),
  services: {
    add_item: service({
      needs: [CREATE],
      fields: { item: field.text(), ...DETAILS },
      run(entity, { item, due_date, due_datetime, description }) {
        add(entity, defined({ summary: item, due: due_datetime ?? due_date, description }));
        entity.report();
      },
    }),
    update_item: service({
      needs: [UPDATE],
      fields: {
        item: field.text(),
        rename: field.text().optional(),
        status: field.choice("needs_action", "completed").optional(),
        ...DETAILS,
      },
      run(entity, { item, rename, status, due_date, due_datetime, description }) {
        Object.assign(
          find(entity, item),
          defined({ summary: rename, status, due: due_datetime ?? due_date, description }),
        );
        entity.report();
      },
    }),
    remove_item: service({
      needs: [DELETE],
      fields: { item: field.texts() },
      run(entity, data) {
        const found = data.item.map((wanted) => find(entity, wanted));
        drop(entity, (item) => found.includes(item));
      },
    }),
    remove_completed_items: {
      needs: [DELETE],
      run: (entity) => drop(entity, ({ status }) => status === "completed"),
    },
    get_items: service({
      response: "only",
      fields: { status: field.texts().optional() },
      run: (entity, data) => ({
        items: listOf(entity).items.filter(({ status }) => data.status?.includes(status) ?? true),
      }),
    }),
  },
};
