import { expect, it } from "vitest";
import { soak } from "./soak.js";

// The benchmark lives a whole month, and weighs the heap too.
it("wakes on time and leaks nothing over days of faults, across a change of the clocks", async () => {
  const { missed, errors, timersLeft, readings, history } = await soak({
    from: "2027-03-26",
    days: 3,
    daysWithRestarts: 1,
    config: "store: { keep_history: 2 days }",
  });
  expect({ missed, errors, timersLeft }).toEqual({ missed: [], errors: [], timersLeft: 0 });
  const [, second, third] = readings.map(({ timers, listeners }) => ({ timers, listeners }));
  expect(third).toEqual(second);
  expect(history.map(({ table }) => table)).toEqual(expect.arrayContaining(["runs", "cues", "audit"]));
});
