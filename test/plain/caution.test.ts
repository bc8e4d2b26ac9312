import { seededRandom } from "@homie/core";
import { expect, it } from "vitest";
import { startHome } from "./home.js";

const NO_ORDERS = [
  "don't turn on the light",
  "please do not open the garage",
  "never turn the fan on",
  "turn on the fan, no wait",
  "is the fan on?",
  "fan on?",
  "turn on the fan?",
  "did you turn on the fan",
  "should I open the garage?",
  "how do I turn on the fan",
  "what if I turn on the fan",
  "if I asked you to, would you turn on the fan",
  "I might turn on the fan",
  'she said "turn on the fan"',
  "I turned on the fan",
  "the fan is on",
  "garage door open",
  "I like the lights off",
  "get out of here",
  "on the desk lamp",
  "down in the kitchen",
  "I need to clean the living room",
  "green light",
  "clean it up",
  "unlock",
  "with the lights off",
  "turn on the fan when I get home",
  "turn on the fan unless it is cold",
  "turn off the lights in",
  "turn on the lights in 10",
  "turn the lights on and off",
  "turn on the fan quietly",
  "dim the lights by half",
  "nice weather today",
  "thanks",
  "it's hot",
];

it("acts on no negation, question, hypothetical, report, fragment or small talk", async () => {
  const { say, touched, bridge } = await startHome();
  for (const text of NO_ORDERS) {
    const { outcome } = await say(text, { room: "Kitchen", sender: { id: text } });
    expect([outcome, touched(), bridge.timeline.cues()], text).toEqual([
      expect.stringMatching(/refused|answered/),
      [],
      [],
    ]);
  }
});

it("acts on no order that holds one word it cannot place", async () => {
  const { say, touched } = await startHome();
  const words = "please turn on the office fan and close the bedroom blinds".split(" ");
  for (const stray of ["not", "zebra", "yesterday", "7"])
    for (const at of words.keys())
      await say(words.toSpliced(at, 0, stray).join(" "), { sender: { id: `${stray} ${at}` } });
  expect(touched()).toEqual([]);
});

it("replies to any jumble of its own words without breaking", async () => {
  const { say } = await startHome();
  const random = seededRandom(7);
  const words =
    "turn on off the kitchen lights all except and , ? if is it to by 50 % -3 1e9 in ten minutes for add list what constructor __proto__ { $& here its play".split(
      " ",
    );
  for (let round = 0; round < 400; round++) {
    const text = Array.from(
      { length: 1 + (round % 8) },
      () => words[Math.floor(random() * words.length)],
    ).join(" ");
    const { outcome, reply } = await say(text, { room: "Kitchen" });
    expect(outcome, `${text}: ${reply}`).not.toBe("failed");
  }
});

it("takes only a certain order from what it overhears, and asks nothing", async () => {
  const { say, touched } = await startHome();
  for (const text of ["go back", "clean the living room", "turn on the desk lamp", "turn on the garage fan"])
    expect((await say(text, { overheard: true })).code, text).toBe("not_understood");
  expect(touched()).toEqual([]);
  expect((await say("turn on the fan", { overheard: true })).outcome).toBe("done");
});
