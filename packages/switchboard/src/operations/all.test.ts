import { readFileSync } from "node:fs";
import { parseYaml } from "@homie/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { switchboardConfig } from "../config.js";
import { OPERATIONS } from "./all.js";

const manual = readFileSync(new URL("../../../../docs/switchboard.md", import.meta.url), "utf8");

it("has every operation in the manual, with its route, command and fields", () => {
  for (const { route, command, input } of OPERATIONS) {
    const fields = Object.entries(input.shape).map(
      ([key, field]) => key + (field.safeParse(undefined).success ? "?" : ""),
    );
    expect(manual).toContain(
      `| \`${route}\` | \`${command.split(" ", 2).join(" ")}\` | ${fields.join(", ")} |`,
    );
  }
});

it("has the defaults that the manual shows", () => {
  const shown = /```yaml\n(switchboard:[^`]+)```/.exec(manual)?.[1] ?? "";
  const schema = z.object({ switchboard: switchboardConfig });
  expect(shown).toContain("sweep_every");
  expect(parseYaml(shown, schema, "manual")).toEqual(parseYaml("", schema, "empty"));
});
