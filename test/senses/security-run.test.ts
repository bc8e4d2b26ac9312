import { expect, test } from "vitest";
import { cover, den } from "./devices.js";

const SECURITY = { id: "alert", purpose: "security" } as const;
const HOME = [
  { entity_id: "lock.door", state: "locked" },
  { entity_id: "lock.shed", state: "unlocked" },
  { entity_id: "alarm_control_panel.house", state: "armed_away", attributes: { code_format: "number" } },
  { entity_id: "valve.water", state: "closed", attributes: { supported_features: 3 } },
  { entity_id: "scene.welcome", scene: { "lock.door": "unlocked" } },
  ...["scene.unlisted", "script.anything", "button.buzzer", "siren.hall"].map((id) => ({ entity_id: id })),
  ...["garage", "window", "blind"].map((kind) => cover(kind, kind)),
];
const TRUSTING = {
  config: "policy: {expose: everything, approvals: false, allow: {categories: [script, control, scene]}}",
};

test("with approvals off and scripts trusted, a security run still opens nothing, now or later", async () => {
  const { act, wait, house } = await den(HOME, "", TRUSTING);
  const refused = {
    "lock.door": "unlock",
    "alarm_control_panel.house": "disarm",
    "valve.water": "open",
    "cover.garage": "open",
    "cover.window": "open",
    "scene.welcome": "activate",
    "scene.unlisted": "activate",
    "script.anything": "run",
    "button.buzzer": "press",
  };
  for (const [id, action] of [...Object.entries(refused), ["alarm_control_panel.house", "arm_home"] as const])
    for (const delay of [0, 5])
      expect((await act(id, { action, delay }, SECURITY)).text, id).toContain("A security run never");
  await wait(10);
  expect(house.commands).toEqual([]);

  const allowed = {
    "lock.shed": "lock",
    "cover.garage": "close",
    "cover.blind": "open",
    "siren.hall": "turn_on",
  };
  for (const [id, action] of Object.entries(allowed)) await act(id, { action }, SECURITY);
  expect(house.commands.map(({ entityId }) => entityId)).toEqual(Object.keys(allowed));
});

test("it is the group that is held: a call that leaves out the purpose, or came before it, is refused too", async () => {
  const first = await den(HOME, "", TRUSTING);
  await first.act("lock.door", { action: "unlock", delay: 60 }, { id: SECURITY.id });
  await first.act("siren.hall", { action: "turn_on" }, SECURITY);
  const { act, wait, state } = await first.restart();
  expect((await act("lock.door", { action: "unlock" }, { id: SECURITY.id })).text).toContain("never unlocks");
  await wait(70);
  expect(state("lock.door")).toBe("locked");
});

test("the store forgets an alarm's code once its cue has played", async () => {
  const { act, wait, store, state } = await den(HOME);
  await act("alarm_control_panel.house", { action: "disarm", code: "80417", delay: 5 }, { id: "evening" });
  await wait(10);
  const tables = store.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'");
  const holders = tables.filter(({ name }) =>
    JSON.stringify(store.all(`SELECT * FROM "${name}"`)).includes('\\"80417'),
  );
  expect([state("alarm_control_panel.house"), holders]).toEqual(["disarmed", []]);
});
