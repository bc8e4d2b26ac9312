import { type Domain, type EntityService, service, toggles } from "../hub/domain.js";
import type { Entity } from "../hub/entity.js";
import { field } from "../hub/fields.js";

const [OPEN, CLOSE, SET_POSITION, STOP] = [1, 2, 4, 8];
const [OPEN_TILT, CLOSE_TILT, STOP_TILT, SET_TILT] = [16, 32, 64, 128];

/** With `options.travel_ms`, it says `opening` or `closing` for that long first. */
function moveTo(entity: Entity, position: number): void {
  const arrive = (): void =>
    entity.update({
      state: position > 0 ? "open" : "closed",
      attributes: "current_position" in entity.attributes ? { current_position: position } : {},
    });
  const travelMs = Number(entity.spec.options?.travel_ms ?? 0);
  const from = entity.number("current_position", entity.state === "closed" ? 0 : 100);
  if (!travelMs || from === position) return arrive();
  const moving = position > from ? "opening" : "closing";
  entity.update({ state: moving });
  entity.after(travelMs, () => {
    if (entity.state === moving) arrive();
  });
}

/** Covers and valves differ in little but the names of their services. */
const opening = (noun: string, more: Record<string, EntityService> = {}): Domain => ({
  states: ["closed", "open", "opening", "closing"],
  attributes: { supported_features: OPEN | CLOSE | SET_POSITION | STOP },
  normalize({ state, attributes: { position, ...attributes } }) {
    const given = attributes.current_position ?? position;
    if (given === undefined && !(Number(attributes.supported_features) & SET_POSITION))
      return { state, attributes };
    return {
      state,
      attributes: { ...attributes, current_position: given ?? (state === "closed" ? 0 : 100) },
    };
  },
  present: ({ state, attributes }) => ({
    state,
    attributes: { ...attributes, is_closed: state === "closed" },
  }),
  services: {
    [`open_${noun}`]: { needs: [OPEN], run: (entity) => moveTo(entity, 100) },
    [`close_${noun}`]: { needs: [CLOSE], run: (entity) => moveTo(entity, 0) },
    [`stop_${noun}`]: {
      needs: [STOP],
      run: (entity) => entity.update(entity.state.endsWith("ing") ? { state: "open" } : {}),
    },
    [`set_${noun}_position`]: service({
      needs: [SET_POSITION],
      fields: { position: field.number(0, 100) },
      run: (entity, { position }) => moveTo(entity, Math.trunc(position)),
    }),
    toggle: {
      ...toggles(({ state }) => state !== "closed", `open_${noun}`, `close_${noun}`),
      needs: [OPEN | CLOSE],
    },
    ...more,
  },
});

const tiltTo = (entity: Entity, tilt: number): void =>
  entity.update({ attributes: { current_tilt_position: tilt } });

export const valve = opening("valve");

export const cover = opening("cover", {
  open_cover_tilt: { needs: [OPEN_TILT], run: (entity) => tiltTo(entity, 100) },
  close_cover_tilt: { needs: [CLOSE_TILT], run: (entity) => tiltTo(entity, 0) },
  stop_cover_tilt: { needs: [STOP_TILT] },
  set_cover_tilt_position: service({
    needs: [SET_TILT],
    fields: { tilt_position: field.number(0, 100) },
    run: (entity, data) => tiltTo(entity, Math.trunc(data.tilt_position)),
  }),
});
