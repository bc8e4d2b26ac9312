import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { z } from "zod";
import { tempDir } from "#test/support/temp-dir.js";
import { colorField, durationMsField } from "./fields.js";
import { LARGEST_TYPED_FILE_BYTES, readYamlFile } from "./typed-file.js";

const schema = z.strictObject({
  second_room: z.string(),
  on: z.boolean(),
  mode: z.enum(["near_screen"]),
  users: z.array(z.string()),
  fade: durationMsField,
  color: colorField,
});
const CLEAN =
  'second_room: Café\non: true\nmode: near_screen\nusers: ["123456789012345678901"]\nfade: 10 min\ncolor: "#ff8800"\n';

function read(content: string | Buffer) {
  const path = join(tempDir(), "homie.yaml");
  writeFileSync(path, content);
  return readYamlFile(path, schema);
}

it.each([
  ["a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["a code fence", `\`\`\`yaml\n${CLEAN}\`\`\`\n`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["Windows-1252", Buffer.from(CLEAN, "latin1")],
  [
    "a person's hand",
    "Second Room: “Café”\nON: Yes\nmode: Near Screen\nusers: 123456789012345678901\nfade: 00:10:00\ncolor: #FF8800\n",
  ],
])("reads %s as it does a clean file", (_how, content) => {
  expect(read(content)).toEqual(read(CLEAN));
});

it.each([
  [
    CLEAN.replace("second_room", "secnd_room"),
    /homie\.yaml:1: "secnd_room" is not known\. Did you mean "second_room"/,
  ],
  [CLEAN.replace("10 min", "10"), /homie\.yaml:5: fade: "10" has no unit/],
  [CLEAN.replace("true", "perhaps"), /homie\.yaml:2: on must be true or false, not "perhaps"/],
  [`${CLEAN}Fade: 1 min\n`, /"Fade" is not known/],
  [`${CLEAN}on: false\n`, /homie\.yaml:7: .*unique/],
  [`${CLEAN}\tx: 1\n`, /homie\.yaml:7: .*Tabs/],
  ["#".repeat(LARGEST_TYPED_FILE_BYTES + 1), /larger than the limit/],
])("names the line and the cause of fault %#", (content, message) => {
  expect(() => read(content)).toThrow(message);
});
