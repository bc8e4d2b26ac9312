import { monitorEventLoopDelay } from "node:perf_hooks";
import { render } from "../packages/homie-mcp/dist/sound/synth/render.js";
import { BEDS } from "../packages/homie-mcp/dist/sound/synth/sounds.js";
import { type Figure, percentile } from "./figure.js";

export default async function (): Promise<Figure[]> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const timesMs: number[] = [];
  delay.enable();
  for (const name of BEDS.keys()) {
    const began = performance.now();
    await render({ form: "bed", names: [name] });
    timesMs.push(performance.now() - began);
  }
  delay.disable();
  const note = `${BEDS.size} beds of 48 s`;
  return [
    { name: "Rendering a bed, median", value: percentile(timesMs, 0.5), unit: "ms", note },
    { name: "Rendering a bed, slowest", value: percentile(timesMs, 1), unit: "ms", note },
    {
      name: "A timer's delay while rendering, p99",
      value: delay.percentile(99) / 1e6,
      unit: "ms",
      target: { atMost: 20 },
      note,
    },
  ];
}
