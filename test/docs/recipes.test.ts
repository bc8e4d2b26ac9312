// The recipes of docs/architecture.md. It quotes the two functions below.
import { defineTool, OWNER, type Tool } from "@homie/core";
import { HomeBus } from "@homie/mcp";
import { expect, it } from "vitest";
import { z } from "zod";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestHomie } from "#test/support/test-homie.js";
import type { ToolContext } from "../../packages/homie-mcp/src/tools/context.js";
import { HOUSE } from "../../packages/orchestrator/src/ways-in/house/triggers.js";
import { cameToNothing } from "../../packages/orchestrator/src/ways-in/notices.js";
import type { WayIn } from "../../packages/orchestrator/src/ways-in/way-in.js";
import { filesOnPage } from "./manual.js";

const countLamps = ({ policy }: ToolContext): Tool =>
  defineTool({
    name: "count_lamps",
    description: "How many lamps are on.",
    input: z.strictObject({}),
    annotations: { readOnlyHint: true },
    run(_input, { caller }) {
      const lit = policy.visible(caller).filter(({ domain, state }) => domain === "light" && state === "on");
      return { text: `Lamps on: ${lit.length}.`, data: { count: lit.length } };
    },
  });

function obeyTags({ bus, ask, tell }: WayIn): void {
  async function obey(text: string): Promise<void> {
    const reply = await ask({ text, caller: HOUSE, sender: { id: "tag" } });
    if (cameToNothing(reply)) tell(`A tag was scanned in vain. ${reply.reply}`);
  }
  bus.onEvent("tag_scanned", ({ name }) => {
    if (typeof name === "string") void obey(name);
  });
}

it("the tool counts the lamps that its caller may see", async () => {
  const rig = await startTestHomie();
  const tools = [countLamps(rig.bridge)];
  rig.bridge.toolbox.extend({ name: "recipe", tools, listedFor: () => true });
  await rig.say("turn on the kitchen and office lights");
  const client = await connectClient(rig, { caller: { ...OWNER, scope: { rooms: ["Kitchen"] } } });
  expect((await client.call("count_lamps")).text).toBe("Lamps on: 3.");
});

it("the agent plays its part, and puts the device back", async () => {
  const files = { ...filesOnPage("docs/architecture.md"), "agents/mist.md": "You keep the air moist." };
  const { say, clock, house } = await startTestHomie({ files });
  const humidifier = () => house.state("humidifier.bedroom_humidifier").state;
  expect(humidifier()).toBe("off");
  expect(await say("Rainforest")).toMatchObject({ outcome: "started" });
  await clock.advance(3000);
  expect(humidifier()).toBe("on");
  await say("stop");
  await clock.advance(3000);
  expect(humidifier()).toBe("off");
});

it("the trigger plays what a tag is named, and tells of a name that is nothing", async () => {
  const { homie, bridge, house, clock } = await startTestHomie();
  const told: string[] = [];
  const bus = new HomeBus(bridge, homie.closing);
  obeyTags({
    desk: homie,
    bus,
    ask: (request) => homie.kai.handle(request),
    tell: (text) => told.push(text),
  });
  await clock.advance(100);
  for (const name of ["Movie Mode", "Tag 7"]) house.fireEvent("tag_scanned", { name });
  await clock.advance(3000);
  expect(homie.book.active().map(({ plan }) => plan.title)).toEqual(["Movie Mode"]);
  expect(told).toEqual([expect.stringContaining('No experience is called "Tag 7"')]);
});
