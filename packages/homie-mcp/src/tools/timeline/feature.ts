import type { Feature, Parts } from "../../parts.js";

export function timelineFeature(_context: Parts): Feature {
  return { tools: () => [], close() {} };
}
