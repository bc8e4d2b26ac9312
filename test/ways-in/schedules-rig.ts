import { type Caller, localTime, OWNER, Store } from "@homie/core";
import type { HomeFile } from "@homie/simulator";
import { vi } from "vitest";
import { fakeClock } from "#test/support/fake-clock.js";
import { startTestHomie, type TestHomieOptions } from "#test/support/test-homie.js";

export const SMALL_HOME: HomeFile = {
  time_zone: "Europe/London",
  areas: [
    { id: "bedroom", name: "Bedroom" },
    { id: "living_room", name: "Living Room" },
    { id: "kitchen", name: "Kitchen" },
  ],
  devices: [{ id: "puck", name: "Puck", area: "kitchen" }],
  entities: [
    { entity_id: "light.bedside", name: "Bedside Lamp", area: "bedroom", state: "off" },
    { entity_id: "light.reading", name: "Reading Lamp", area: "bedroom", state: "off" },
    { entity_id: "light.sofa", name: "Sofa Lamp", area: "living_room", state: "off" },
    { entity_id: "light.kitchen", name: "Kitchen Light", area: "kitchen", state: "off" },
    {
      entity_id: "binary_sensor.motion",
      area: "bedroom",
      state: "off",
      attributes: { device_class: "motion" },
    },
    { entity_id: "input_boolean.cozy", area: "living_room", state: "off" },
    { entity_id: "sensor.lux", state: "100" },
    { entity_id: "lock.front_door", name: "Front Door", state: "locked", exposed: true },
    { entity_id: "lock.safe", name: "Safe", state: "locked" },
    { entity_id: "calendar.family", exposed: true, events: [{ summary: "Divorce lawyer", start: "23:00" }] },
    { entity_id: "person.alex", state: "home" },
  ],
};

export const GUEST: Caller = { name: "guest", kind: "client", scope: { rooms: ["Living Room"] } };

/** Homie on a small home, by default on Monday 4 January 2027 at 15:00 in London. */
export async function rig({
  at = "2027-01-04T15:00:00Z",
  ...options
}: TestHomieOptions & { at?: string } = {}) {
  const { clock = fakeClock(Date.parse(at)), store = new Store(":memory:") } = options;
  const started = await startTestHomie({ home: SMALL_HOME, ...options, clock, store });
  const { homie, house } = started;
  const notify = vi.spyOn(homie.board, "notify");
  const local = (atMs: number) => localTime(atMs, homie.bridge.home.timeZone).iso;
  return {
    ...started,
    notices: () => notify.mock.calls.map(([text]) => text),
    list: (caller = OWNER) => homie.schedules.list(caller),
    /** Oldest first. */
    runs: () => homie.book.recent(100).reverse(),
    starts: () =>
      homie.book
        .recent(100)
        .reverse()
        .map(({ startedAt }) => local(startedAt)),
    /** Sets the clock to shortly before a moment and plays on to just after it, as if nothing happened between. */
    reach: async (iso: string, leadMs = 20_000) => {
      clock.jump(Date.parse(iso) - leadMs - clock.now());
      await clock.advance(leadMs + 1000);
    },
    /** Homie again, on the same store and house. */
    again: (more: TestHomieOptions = {}) => rig({ ...options, clock, store, house, ...more }),
    events: (type: string) => {
      const heard: Record<string, unknown>[] = [];
      house.hub.bus.listen(type, ({ data }) => heard.push(data));
      return heard;
    },
  };
}
