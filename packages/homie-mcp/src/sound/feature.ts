import type { Feature, Parts } from "../parts.js";

export function soundFeature(_context: Parts): Feature {
  return { tools: () => [], close() {} };
}
