import { silentLogger, systemClock } from "@homie/core";
import { expect, onTestFinished, test } from "vitest";
import { Home } from "../../packages/homie-mcp/src/home/home.js";
import { webSocketsTrusting } from "../../packages/homie-mcp/src/home-assistant/sign-in.js";
import { type Load, visit } from "./subject.js";

const HOME = { entities: [{ entity_id: "switch.kettle" }, { entity_id: "sensor.oven", state: "20" }] };
const HALF_A_CAKE = "🎂".slice(0, 1);
// Home Assistant reads JSON of this depth, and cannot write it.
const TOO_DEEP: unknown = JSON.parse(`${"[".repeat(300)}${"]".repeat(300)}`);

async function connect(url: string, token: string): Promise<Home> {
  const openSocket = webSocketsTrusting();
  const home = new Home({ url, token, clock: systemClock, logger: silentLogger, openSocket, rooms: {} });
  onTestFinished(() => home.close());
  await home.start();
  return home;
}

/** Where Home Assistant is stricter or odder than its client library expects, and that Homie's link bears it. */
export function linkContract(load: Load) {
  test("hangs up on half a character, which Homie never sends", async () => {
    const { client, subject } = await visit(load, HOME);
    const message = {
      type: "fire_event",
      event_type: "homie_test",
      event_data: { text: `a ${HALF_A_CAKE}` },
    };
    await expect(client.send(message)).rejects.toThrow("closed");
    await expect((await connect(subject.url, subject.token)).send(message)).resolves.toHaveProperty(
      "context",
    );
  });

  test("sends a failure in place of a change that it cannot write, and Homie hears the next", async () => {
    const { client, subject, call } = await visit(load, HOME);
    const home = await connect(subject.url, subject.token);
    const feed = await client.subscribe({ type: "subscribe_entities" });
    await subject.byHand("sensor.oven", { attributes: { odd: TOO_DEEP } });
    expect(await client.find(({ id, error }) => id === feed.id && error)).toMatchObject({
      type: "result",
      error: { code: "unknown_error", message: "Invalid JSON in response" },
    });
    await call("switch.turn_on", "switch.kettle");
    await feed.first((event) => event.c?.["switch.kettle"]);
    await expect.poll(() => home.entity("switch.kettle")?.state, { timeout: 5000 }).toBe("on");
  });

  test("refuses a service that a user may not call as a general error, which Homie explains", async () => {
    const { subject, nonAdmin } = await visit(load, HOME);
    const call = { domain: "homeassistant", service: "reload_core_config" };
    expect((await (await nonAdmin()).send({ type: "call_service", ...call })).error).toMatchObject({
      code: "home_assistant_error",
      message: "Unauthorized",
    });
    await expect((await connect(subject.url, subject.nonAdminToken)).call(call)).rejects.toThrow("HA_TOKEN");
  });
}
