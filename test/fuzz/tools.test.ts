import { isRecord, OWNER, silentLogger } from "@homie/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startTestHomie } from "#test/support/test-homie.js";
import { expectFinite, expectPlainWords, runs } from "./fuzz.js";
import { awkward, mutated, mutatedData, phrase, pick } from "./generators.js";
import { directions, homeToTalkTo, starts, storyLines } from "./sentences.js";

interface Schema {
  type?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  minimum?: number;
  maximum?: number;
}

const names = pick(
  "kitchen|Bedroom|desk lamp|light.kitchen|Kitchen Speaker|Bedroom Display|blinds|all lights|Family|Home|Office Temperature",
);
const sums = phrase("0|5|$n|$n * 2|1 / $n|100 - $n|$room", "|+ 1|/ 0|* $n");

/** Text that gets past a field's own check, by the field's name. */
const TEXTS: [RegExp, fc.Arbitrary<string>][] = [
  [/^(light|speakers?|screen|target|names?|room|except|floor|sensor|location)$/, names],
  [/color|palette/, pick("red|2700K|#ff8800|warm white")],
  [/^effect$/, pick("flicker|pulse|lightning|horn")],
  [/^playlist$/, pick("rain|jazz|gentle|rain+fire")],
  [/^content$/, pick("weather|clock over rain|off|text|board|calendar")],
  [/^(start|end)$/, pick("today|2027-01-04|2027-01-03T23:00|0001-01-01|9999-12-31")],
  [/^(agent|seat|to|other|assignee|members)$/, pick("ann|lux|owner|me|everyone")],
  [/^(q|query)$/, pick('dim the lights|"a" OR b*|NEAR(a b)|title:a')],
  [/^experience$/, starts],
  [/^direction$/, directions],
  [/^line$/, storyLines],
];

function fitting(schema: Schema, key = ""): fc.Arbitrary<unknown> {
  const { type, items = {}, properties = {}, required = [], minimum = -1e9, maximum = 1e15 } = schema;
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (type === "boolean") return fc.boolean();
  if (type === "array") return fc.array(fitting(items, key), { minLength: 1, maxLength: 3 });
  if (type === "number" || type === "integer") {
    const usual = [0, 1, 2, 20, 50, type === "number" ? 1e-7 : 3].filter(
      (each) => each >= minimum && each <= maximum,
    );
    return fc.constantFrom(...usual, ...usual, minimum, maximum);
  }
  if (type !== "object") {
    const good = TEXTS.find(([pattern]) => pattern.test(key))?.[1] ?? pick("a|general|Some words");
    return fc.oneof({ weight: 4, arbitrary: good }, mutated(good, 2), awkward);
  }
  const fields = Object.entries(properties).map(([name, field]) => {
    const absent = { weight: required.includes(name) ? 0 : 2, arbitrary: fc.constant(undefined) };
    return [name, fc.oneof(absent, fitting(field, name))] as const;
  });
  return fc.record(Object.fromEntries(fields));
}

async function openTools() {
  const errors: unknown[] = [];
  const logger = { ...silentLogger, error: (...logged: unknown[]) => void errors.push(logged) };
  const { bridge, homie, house, clock } = await startTestHomie({ home: homeToTalkTo, logger });
  homie.board.seats.add({ name: "ann" });
  async function call(name: string, args: unknown) {
    const text = JSON.stringify(args);
    // Nothing made up here may be fetched.
    fc.pre(!/http/i.test(text));
    const sentBefore = house.commands.length;
    const work = bridge.toolbox.call(name, JSON.parse(text), {
      caller: OWNER,
      meta: {},
      signal: new AbortController().signal,
    });
    const result = await clock.until(work, 400_000);
    await clock.advance(100);
    expect(errors).toEqual([]);
    if (result.isError) expectPlainWords(result.text, args);
    expectFinite([result.data, house.commands.slice(sentBefore)]);
    expect({}).not.toHaveProperty("polluted");
    return result;
  }
  return { bridge, clock, call };
}

test("every tool answers arguments of its own shape, and damaged ones, without tripping", async () => {
  const { bridge, clock, call } = await openTools();
  const tools = await clock.until(bridge.toolbox.list(OWNER, { sets: ["all"] }));
  const calls = tools.map(({ name, inputSchema }) => {
    const good = fitting(inputSchema as Schema);
    return fc.tuple(fc.constant(name), fc.oneof({ weight: 3, arbitrary: good }, mutatedData(good, 1)));
  });
  const worked = new Set<string>();
  const property = fc.asyncProperty(fc.noBias(fc.oneof(...calls)), async ([name, args]) => {
    if (!(await call(name, args)).isError) worked.add(name);
  });
  await fc.assert(property, { ...runs(800), endOnFailure: true });
  expect(worked.size).toBeGreaterThan(tools.length / 2);
});

test("a sequence that was saved can be listed, and plays or says why not", async () => {
  const { bridge, clock, call } = await openTools();
  const word = fc.oneof({ weight: 3, arbitrary: fc.constant("n") }, pick("constructor|delay|room|x"));
  const sum = fc.oneof({ weight: 3, arbitrary: sums }, mutated(sums, 1));
  let played = 0;
  const property = fc.asyncProperty(
    word,
    sum,
    sum,
    fc.constantFrom(0, 3, -1, 1e300, undefined),
    async (name, at, brightness, value) => {
      const keyframes = [{ target: "$room", at, brightness }].map((frame) =>
        JSON.parse(JSON.stringify(frame).replaceAll("$n", () => `$${name}`)),
      );
      const parameters = [
        { name, type: "number", default: "2" },
        { name: "room", type: "text" },
      ];
      if ((await call("save_sequence", { name: "mine", description: "Mine", parameters, keyframes })).isError)
        return;
      const listed = await clock.until(bridge.toolbox.list(OWNER, { sets: ["all"] }));
      expect(listed.map((tool) => tool.name)).toContain("sequence_mine");
      const { isError, data, text } = await call("sequence_mine", { room: "Kitchen", [name]: value });
      expect(!isError || (isRecord(data.error) && /keyframes\[0\]|delay/.test(text)), text).toBe(true);
      played += Number(!isError);
      await call("cancel_cues", { all: true });
    },
  );
  await fc.assert(property, { ...runs(150), endOnFailure: true });
  expect(played).toBeGreaterThan(5);
});
