import { minutes, OWNER, parseYaml, seconds, silentLogger } from "@homie/core";
import { homieConfig } from "@homie/orchestrator";
import { expect, test, vi } from "vitest";
import { rig, SMALL_HOME } from "./schedules-rig.js";

const SWITCH = "input_boolean.cozy";

async function withTrigger(fields: string, home = SMALL_HOME) {
  const started = await rig({ home, config: `triggers: [{ ${fields} }]` });
  const { house, clock } = started;
  await clock.advance(100);
  const set = async (id: string, state: string, thenMs = seconds(2)) => {
    house.byHand(id, { state });
    await clock.advance(thenMs);
  };
  return { ...started, set };
}

test("a state change starts an experience in the entity's room, then cools down", async () => {
  const { set, runs } = await withTrigger(`entity: ${SWITCH}, to: on, cooldown: 1 min, say: Cozy Sunday`);
  for (const state of ["on", "off", "on"]) await set(SWITCH, state);
  expect(runs()).toMatchObject([{ plan: { rooms: ["Living Room"] }, caller: { kind: "client" } }]);
  await set(SWITCH, "off", minutes(1));
  await set(SWITCH, "on");
  expect(runs()).toHaveLength(2);
});

test('"for" waits for the state to hold, and can steer a run', async () => {
  const { set, say, runs, clock } = await withTrigger(
    "entity: binary_sensor.motion, to: off, for: 2 min, say: stop",
  );
  await say("Cozy Sunday in the bedroom");
  for (const state of ["on", "off", "on", "off"]) await set("binary_sensor.motion", state, seconds(90));
  expect(runs()).toMatchObject([{ state: "playing" }]);
  await clock.advance(seconds(31));
  expect(runs()).toMatchObject([{ ending: "stopped" }]);
});

test("a threshold fires when it is crossed, if its condition holds", async () => {
  const { set, runs } = await withTrigger(
    "entity: sensor.lux, below: 20, only_when: someone_home, say: Cozy Sunday",
  );
  for (const lux of ["50", "19", "10", "30"]) await set("sensor.lux", lux);
  await set("person.alex", "not_home");
  await set("sensor.lux", "5");
  expect(runs()).toHaveLength(1);
});

test("nothing fires on coming back from unavailable, or for what happened while disconnected", async () => {
  const { house, clock, runs, set } = await withTrigger(`entity: ${SWITCH}, say: Cozy Sunday`);
  house.unplug(SWITCH);
  await clock.advance(seconds(2));
  house.plugIn(SWITCH, { state: "on" });
  await clock.advance(seconds(2));
  house.disconnect();
  await set(SWITCH, "off", seconds(20));
  expect(runs()).toEqual([]);
  await set(SWITCH, "on");
  expect(runs()).toHaveLength(1);
});

test("a button's first press counts, by its kind of press", async () => {
  const button = { entity_id: "event.button", area: "kitchen", state: "unknown" };
  const home = { ...SMALL_HOME, entities: [...(SMALL_HOME.entities ?? []), button] };
  const { house, clock, runs } = await withTrigger(
    "entity: event.button, to: double, say: Cozy Sunday",
    home,
  );
  for (const event_type of ["double", "single", "double", "double"]) {
    house.byHand("event.button", { state: new Date(clock.now()).toISOString(), attributes: { event_type } });
    await clock.advance(seconds(2));
  }
  expect(runs()).toHaveLength(3);
});

test("what Homie itself does fires nothing, and a hand does", async () => {
  const { say, set, runs, clock } = await withTrigger("entity: light.sofa, to: on, say: Cozy Sunday");
  await say("turn on the sofa lamp");
  await clock.advance(seconds(10));
  expect(runs()).toEqual([]);
  await set("light.sofa", "off");
  await set("light.sofa", "on");
  expect(runs()).toHaveLength(1);
});

test("an event must have the data asked for, and is still heard after a restart of Home Assistant", async () => {
  const { house, clock, runs } = await withTrigger(
    'event: zha_event, data: { args: { button: "2" } }, say: Cozy Sunday',
  );
  house.restart();
  await clock.advance(seconds(30));
  for (const data of [{}, { args: { button: 1 } }, { args: { button: 2, held: false } }]) {
    house.fireEvent("zha_event", data);
    await clock.advance(seconds(2));
  }
  expect(runs()).toHaveLength(1);
});

test("watching an entity does not expose it to agents", async () => {
  const { bridge } = await withTrigger("entity: lock.safe, to: unlocked, say: Cozy Sunday");
  expect(bridge.policy.visible(OWNER).map(({ id }) => id)).not.toContain("lock.safe");
});

test("the owner hears once of a trigger that comes to nothing", async () => {
  const { set, notices } = await withTrigger(`entity: ${SWITCH}, say: Cozy Sundae`);
  for (const state of ["on", "off"]) await set(SWITCH, state);
  expect(notices()).toEqual([expect.stringContaining('said "Cozy Sundae", in vain')]);
});

test("homie_request needs no set-up, and the house hears of the run's start, phases and one end", async () => {
  const { house, clock, events, say } = await rig();
  await clock.advance(100);
  const [replies, started, phases, ended] = ["reply", "run_started", "run_phase", "run_ended"].map((name) =>
    events(`homie_${name}`),
  );
  house.fireEvent("homie_request", { text: "Good Morning", room: "bedroom", id: "a" });
  await clock.advance(minutes(5) + seconds(5));
  await say("stop");
  await say("undo");
  house.fireEvent("homie_request", { words: "Good Morning" });
  await clock.advance(100);
  expect(replies).toMatchObject([
    { id: "a", outcome: "started" },
    { outcome: "refused", code: "invalid_input" },
  ]);
  expect(started).toMatchObject([
    { run: replies?.[0]?.run, experience: "good_morning", area_ids: ["bedroom"], phase: "wake" },
  ]);
  expect(phases).toMatchObject([{ phase: "transition" }]);
  expect(ended).toMatchObject([{ ending: "stopped" }]);
});

test("the house cannot approve", async () => {
  const { house, clock, events } = await rig();
  await clock.advance(100);
  const replies = events("homie_reply");
  house.fireEvent("homie_request", { text: "unlock the front door" });
  await clock.advance(seconds(10));
  expect(replies).toMatchObject([{ code: "approval_required" }]);
  expect(house.state("lock.front_door").state).toBe("locked");
});

test("a loop through an automation is broken, and stop still works", async () => {
  const { house, clock, runs, notices, homie } = await rig();
  await clock.advance(100);
  const again = () => house.fireEvent("homie_request", { text: "Cozy Sunday" });
  house.hub.bus.listen("homie_run_started", () => clock.after(200, again));
  again();
  await clock.advance(minutes(2));
  expect(runs()).toHaveLength(20);
  expect(notices()).toEqual([expect.stringContaining("over 20 times in a minute")]);
  house.fireEvent("homie_request", { text: "stop" });
  await clock.advance(seconds(2));
  expect(homie.book.active()).toEqual([]);
});

test("a token that is not an admin's is explained once, and state triggers work on", async () => {
  const warn = vi.fn<(message: string) => void>();
  const { house, clock, runs } = await rig({
    env: { HA_TOKEN: "demo-user" },
    logger: { ...silentLogger, warn },
    config: `triggers: [{ entity: ${SWITCH}, say: Cozy Sunday }]`,
  });
  await clock.advance(minutes(2));
  house.disconnect();
  await clock.advance(minutes(2));
  house.byHand(SWITCH, { state: "on" });
  await clock.advance(seconds(2));
  expect(warn.mock.calls.filter(([text]) => text.includes("administrator"))).toHaveLength(1);
  expect(runs()).toHaveLength(1);
});

test.for([
  ["say: stop", "either"],
  ["say: stop, event: state_changed", "cannot be state_changed"],
  ["say: stop, event: zha_event, for: 5 s", 'goes with "entity"'],
  ["say: stop, entity: light.sofa, cooldown: 5", "has no unit"],
] as const)("homie.yaml refuses a trigger with %s", ([fields, why]) => {
  expect(() => parseYaml(`triggers: [{ ${fields} }]`, homieConfig, "homie.yaml")).toThrow(why);
});
