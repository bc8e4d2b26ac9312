import { minutes } from "@homie/core";
import type { Step } from "@homie/experiences";
import { expect, it } from "vitest";
import type { Job } from "./job.js";
import { reviewSteps } from "./review.js";

const rise = (sense: "light" | "sound", to: number): Step[] => {
  const level = sense === "light" ? "brightness" : "volume";
  const targets = ["device"];
  return [
    { sense, atMs: 0, targets, [level]: 2 },
    { sense, atMs: 0, overMs: minutes(10), targets, [level]: to },
  ] as Step[];
};

it.each([
  ["light", 80, 45, {}, undefined],
  ["light", 80, 35, {}, "too dim"],
  ["light", 80, 45, { brightness: 0.5 }, "too dim"],
  ["light", 80, 65, { brightness: 0.5 }, undefined],
  ["sound", 40, 20, {}, undefined],
  ["sound", 40, 20, { volume: 0.5 }, "too quiet"],
  ["sound", 10, 10, {}, undefined],
] as const)(
  "a wake-up's %s, briefed to %i and composed to %i, with %j learnt: %s",
  (sense, usual, own, trim, slip) => {
    const plan = { purpose: "wake_up", phases: [{ startMs: 0 }, { startMs: minutes(10) }], trim };
    const job = { run: { plan }, atMs: 0, brief: { sense, devices: ["device"], steps: rise(sense, usual) } };
    const verdict = reviewSteps(job as Job, rise(sense, own));
    expect(verdict?.replace(/.*(too \w+).*/, "$1")).toBe(slip);
  },
);
