import { seconds } from "@homie/core";
import { expect, it, onTestFinished } from "vitest";
import { brightness, creepUntil, expectAbout, untilBriefsDone } from "#test/scenarios/flat.js";
import { type Script, startMessagesApi } from "#test/stand-ins/messages-api.js";
import { CEILING, startEvenings } from "./evenings.js";

const team: Script = ({ agent, index, opening }) => {
  if (index > 0) return { text: "Scheduled." };
  if (agent === "lux") {
    const level = opening.includes("Lower the lamps") ? 40 : 80;
    return { calls: [["set_light", { light: "Living Room", brightness: level }]] };
  }
  const plan = {
    reasons: ["A grey day."],
    phases: [{ name: "reading", start_seconds: 0 }],
    light: "Bright.",
  };
  return {
    calls: [
      opening.includes("my eyes") ? ["direct_run", { light: "Lower the lamps." }] : ["write_plan", plan],
    ],
  };
};

it("a model's adjustments are learnt, and its next plan is told of them and trimmed once", async () => {
  const api = await startMessagesApi(team);
  onTestFinished(() => api.close());
  const test = await startEvenings({ env: api.env });
  async function ask(text: string) {
    let reply: string | undefined;
    void test.ask(text, { room: "Living Room" }).then((answer) => (reply = answer.reply));
    await creepUntil(test, () => reply, 50);
    await untilBriefsDone(test);
    await test.clock.advance(seconds(5));
    return reply;
  }
  for (let time = 0; time < 3; time += 1)
    for (const text of ["Reading", "this hurts my eyes", "stop"]) await ask(text);

  const seen = api.turns.length;
  expect(await ask("Reading")).toMatch(/A grey day\. You dimmed it the last 3 times.*50%.*Planned by Claude/);
  expectAbout(brightness(test, CEILING), 40);
  for (const seat of ["kai", "lux"]) {
    const { opening } = api.turns.slice(seen).find(({ agent }) => agent === seat)!;
    expect(opening.match(/You dimmed it/g)).toHaveLength(1);
    expect(opening).toMatch(/adjusts .* afterwards/);
  }
});
