/** Titles and names come from outside. As JSON with no angle bracket, they cannot close the block that marks them as data. */
export const asData = (label: string, value: unknown): string =>
  `<data about="${label}">\n${JSON.stringify(value).replaceAll("<", "\\u003c")}\n</data>`;
