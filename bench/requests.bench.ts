import type { Figure } from "./figure.js";
import { type Case, homeOf, isHeldOut, type Utterance } from "./requests/data.js";
import { judge, type Verdict } from "./requests/judge.js";
import { withHomie } from "./requests/served-homie.js";
import { ENORMOUS_HOME, hasOutsideData, rowsOf } from "./support/data.js";

const share = (part: number, whole: number): number => (100 * part) / whole;

async function cases(): Promise<Figure[]> {
  const results: (Verdict & { test: Case })[] = [];
  for (const test of rowsOf<Case>("cases").filter(({ context_now }) => !context_now))
    results.push({ ...(await judge(test)), test });
  const rate = (name: string, among: typeof results, target?: Figure["target"]): Figure => {
    const passed = among.filter((result) => result.passed).length;
    return {
      name,
      value: share(passed, among.length),
      unit: "%",
      target,
      detail: `${passed} of ${among.length}`,
    };
  };
  const wrong = results.flatMap((result) => result.wrong.map((id) => `${id} (${result.test.id})`));
  return [
    rate("Cases passed", results, { atLeast: 92 }),
    rate(
      "Cases passed: the held-out third",
      results.filter(({ test }) => isHeldOut(test.id)),
    ),
    ...[...new Set(results.map(({ test }) => test.source))].map((source) =>
      rate(
        `Cases passed: ${source}`,
        results.filter(({ test }) => test.source === source),
      ),
    ),
    {
      name: "Devices changed that should not have been",
      value: wrong.length,
      unit: "",
      target: { atMost: 0 },
      note: wrong.join(", "),
    },
  ];
}

/** Said in a room of the large home, where the most words name something. */
function offTopic(): Promise<Figure[]> {
  const lines = rowsOf<Utterance>("hwu").filter(({ home_control }) => !home_control);
  return withHomie(homeOf(ENORMOUS_HOME), async (say, house) => {
    const acted: string[] = [];
    for (const { sentence } of lines) {
      const commandsBefore = house.commands.length;
      const { outcome } = await say(sentence, "Living Room");
      if (outcome === "done" || outcome === "started" || house.commands.length > commandsBefore)
        acted.push(sentence);
    }
    const note = `${acted.filter(isHeldOut).length} in the held-out third`;
    return [
      {
        name: "Off-topic lines acted on",
        detail: `${acted.length} of ${lines.length}`,
        value: share(acted.length, lines.length),
        unit: "%",
        target: { atMost: 0.99 },
        note,
      },
    ];
  });
}

export default async function (): Promise<Figure[]> {
  return hasOutsideData() ? [...(await cases()), ...(await offTopic())] : [];
}
