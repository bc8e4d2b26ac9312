import type { Feature, Parts } from "../parts.js";

export function screensFeature(_context: Parts): Feature {
  return { tools: () => [], close() {} };
}
