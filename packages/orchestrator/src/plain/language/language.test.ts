import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "#test/support/temp-dir.js";
import { readLanguages } from "./language.js";

it.each([
  ["replies: { result_of: apagado }", /es\.yaml: there is no reply "result_of"\. Did you mean "result_o/],
  ["replys: {}", /"replys" is not known\. Did you mean "replies"/],
  ['idioms: { "(hace frío": sube }', /has a bracket astray/],
])("names the mistake in %s", (mistake, message) => {
  const folder = tempDir();
  writeFileSync(join(folder, "es.yaml"), `words: {}\nnouns: {}\n${mistake}`);
  expect(() => readLanguages("es", folder)).toThrow(message);
});
