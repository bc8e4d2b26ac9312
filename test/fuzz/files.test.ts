import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseYaml, WEEKDAYS } from "@homie/core";
import { type Context, loadExperience, planExperience, SENSES } from "@homie/experiences";
import { readEnvironment } from "@homie/mcp";
import { homieConfig, readHomieSettings } from "@homie/orchestrator";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { tempDir } from "#test/support/temp-dir.js";
import { readAgents } from "../../packages/orchestrator/src/agents/agent-files.js";
import { readLanguages } from "../../packages/orchestrator/src/plain/language/language.js";
import { attempt, expectPlainWords, runs } from "./fuzz.js";
import { awkward, mutated, mutatedData, pick } from "./generators.js";

function expectNoPollution(): void {
  expect({}).not.toHaveProperty("polluted");
}
afterEach(expectNoPollution);

function expectProblemWithLine(problem: string, text: string): void {
  expect(problem).toMatch(/mine\.yaml:\d+: ./);
  expectPlainWords(problem, text);
}

const textsIn = (folder: string, ending: string): string[] =>
  readdirSync(folder).flatMap((name) =>
    name.endsWith(ending) ? readFileSync(join(folder, name), "utf8") : [],
  );

const damaged = (texts: string[]): fc.Arbitrary<string> =>
  fc.oneof(
    mutated(fc.constantFrom(...texts), 2),
    mutatedData(fc.constantFrom(...texts.map((text): unknown => parse(text)))).map((data) => stringify(data)),
  );

const lamp = (id: string, makes: "color" | "on_off") =>
  ({ id, name: id, room: "Den", kind: "lamp", available: true, makes }) as const;
const contexts: fc.Arbitrary<Context> = fc.record({
  time: fc.constant("2027-01-04T07:00:00+00:00"),
  weekday: fc.constantFrom(...WEEKDAYS),
  minuteOfDay: fc.nat(1439),
  weather: pick("sunny|cloudy|rainy"),
  sunIsUp: fc.boolean(),
  motionIn: fc.subarray(["Den"]),
  devices: fc.constant([
    lamp("light.a", "color"),
    lamp("light.b", "on_off"),
    { id: "media_player.a", name: "Speaker", room: "Den", kind: "speaker", available: true },
    { id: "media_player.b", name: "TV", room: "Den", kind: "screen", available: true },
  ] as const),
});

test("a damaged experience is refused by line, or plans steps within its run", () => {
  const path = join(tempDir(), "mine.yaml");
  let planned = 0;
  const property = fc.property(
    damaged(textsIn("packages/experiences/data/library", ".yaml")),
    contexts,
    (text, context) => {
      writeFileSync(path, text);
      const loaded = loadExperience(path);
      if ("problem" in loaded) return expectProblemWithLine(loaded.problem, text);
      const plan = attempt(() => planExperience(loaded.experience, context, { rooms: ["Den"] }), text);
      planned += Number(plan !== undefined);
      for (const { sense, steps } of plan?.briefs ?? []) {
        expect(SENSES).toContain(sense);
        expect(steps.filter(({ atMs }) => atMs < 0)).toEqual([]);
      }
    },
  );
  fc.assert(property, runs(200));
  expect(planned).toBeGreaterThan(10);
});

/** The manual's own examples, so that each new section is fuzzed as soon as it is documented. */
const configs = textsIn("docs", ".md")
  .flatMap((page) => [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text = ""]) => text))
  .filter((text) => text.trim() && attempt(() => parseYaml(text, homieConfig, "homie.yaml")));

test("a damaged homie.yaml is read, or refused in plain words", () => {
  expect(configs.length).toBeGreaterThan(8);
  fc.assert(
    fc.property(
      damaged(configs),
      (text) => void attempt(() => parseYaml(text, homieConfig, "homie.yaml"), text),
    ),
    runs(600),
  );
});

test("YAML's own machinery gives data or a plain refusal", () => {
  const piece = fc.oneof(
    awkward,
    pick(
      "a: |- |? |&x |*x|<<: |!!set |!!binary |!!omap |!tag |[|]|{|}|, |\n|\n  |---\n|%YAML 1.1\n---\n|>\n |.inf|.nan|~|2027-01-04|triggers: ",
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = `triggers:\n- event: a\n  say: b\n  data:\n    k: ${pieces.join("")}`;
      const config = attempt(() => JSON.stringify(parseYaml(text, homieConfig, "homie.yaml")), text);
      expect(config ?? "triggers").toContain("triggers");
    }),
    runs(600),
  );
});

const ENV =
  "# Mine\nHA_URL=http://127.0.0.1:1\nexport HA_TOKEN='a b'\nHOMIE_PORT=4445\nHOMIE_SEARCH=words\nHOMIE_SPEED=2\n";

test("a damaged .env gives usable settings, or a plain refusal", () => {
  const folder = tempDir();
  const property = fc.property(mutated(fc.constant(ENV)), (text) => {
    writeFileSync(join(folder, ".env"), text);
    const port = attempt(() => readHomieSettings(readEnvironment({}, folder), folder), text)?.port ?? 0;
    expect(Number.isInteger(port) && port >= 0 && port <= 65_535).toBe(true);
  });
  fc.assert(property, runs(300));
});

test("a damaged agent or language is read, or refused in plain words", () => {
  const [agents, languages] = [tempDir(), tempDir()];
  const spanish = /```yaml\n(# languages\/es\.yaml[^`]+)```/.exec(
    readFileSync("docs/requests.md", "utf8"),
  )![1]!;
  const files = fc.tuple(damaged(textsIn("packages/orchestrator/data/agents", ".yaml")), damaged([spanish]));
  const property = fc.property(files, ([agent, language]) => {
    writeFileSync(join(agents, "mine.yaml"), agent);
    writeFileSync(join(languages, "es.yaml"), language);
    expect(attempt(() => readAgents(agents).coordinator.seat, agent)).not.toBe("");
    expect(attempt(() => readLanguages("es", languages).length, language) ?? 2).toBe(2);
  });
  fc.assert(property, runs(60));
});
