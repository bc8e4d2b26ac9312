import { expect, it, vi } from "vitest";
import { z } from "zod";
import { validate } from "./validate.js";

it("refuses a list past its limit without looking at the rest of it", () => {
  const look = vi.fn(() => true);
  const schema = z.object({
    rooms: z
      .array(z.union([z.string().refine(look), z.number()]))
      .max(3)
      .default([]),
  });
  expect(() => validate(schema, { rooms: Array(1000).fill("Den") })).toThrow("the limit is 3 items");
  expect(look.mock.calls.length).toBeLessThan(10);
  expect(validate(schema, { rooms: ["a", "b", "c"] }).rooms).toEqual(["a", "b", "c"]);
});
