// `JSON.stringify` escapes a surrogate only when it has lost its other half.
const BACKSLASH_OR_HALF = /\\(?:\\|ud[89a-f][\da-f]{2})/g;

/**
 * Replaces each half of a character, as cutting text inside an emoji leaves, in the output of `JSON.stringify`.
 * JavaScript reads such JSON, but Home Assistant hangs up on it and the Messages API refuses it.
 */
export const wellFormedJson = (json: string): string =>
  json.replace(BACKSLASH_OR_HALF, (found) => (found === "\\\\" ? found : "\ufffd"));
