import { readFileSync } from "node:fs";
import { parseYaml } from "@homie/core";
import { bridgeConfig } from "@homie/mcp";
import { expect, it } from "vitest";
import { homieConfig } from "./config.js";

it("one homie.yaml serves both commands", () => {
  expect(Object.keys(bridgeConfig.shape).sort()).toEqual(Object.keys(homieConfig.shape).sort());
});

it("the manual's example loads, and its table has every section", () => {
  const manual = readFileSync(new URL("../../../docs/configuration.md", import.meta.url), "utf8");
  const [, example] = /```yaml\n([\s\S]*?)```/.exec(manual)!;
  expect(parseYaml(example, homieConfig, "the manual").experiences).toHaveProperty("good_morning");
  expect(Object.keys(homieConfig.shape).filter((section) => !manual.includes(`| \`${section}\``))).toEqual(
    [],
  );
});
