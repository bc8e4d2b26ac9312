import { parse } from "dotenv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { amendEnv } from "./env-file.js";

test("a blank is filled in where it stands, and a new setting goes at the end", () => {
  expect(amendEnv("# Mine\nexport ha_url= # here\nOTHER=1", { HA_URL: "http://a:8123", HA_TOKEN: "t" })).toBe(
    "# Mine\nexport HA_URL=http://a:8123 # here\nOTHER=1\nHA_TOKEN=t\n",
  );
});

test("a value that is replaced stays as a comment, and one that is not is left as typed", () => {
  expect(amendEnv('HA_URL = "a" # home\nHA_TOKEN="o\nld"\n', { HA_URL: "a", HA_TOKEN: "new" })).toBe(
    'HA_URL = "a" # home\n# Before homie init: HA_TOKEN="o\n# ld"\nHA_TOKEN=new\n',
  );
});

test("what looks like a setting inside another's value is not one", () => {
  const text = 'NOTE="one\nHA_TOKEN=quoted\ntwo"\n# HA_TOKEN=commented\n';
  expect(amendEnv(text, { HA_TOKEN: "t" })).toBe(`${text}HA_TOKEN=t\n`);
});

test("a value is read back as it was given", () => {
  const values = fc.string({ unit: fc.constantFrom(..."aZ9 #$&=:/'\"".split("")), minLength: 1 });
  fc.assert(
    fc.property(values, (value) => {
      expect(parse(amendEnv("A=1\nHA_TOKEN=old\nB=2", { HA_TOKEN: value }))).toEqual({
        A: "1",
        HA_TOKEN: value,
        B: "2",
      });
    }),
    { seed: 1 },
  );
});
