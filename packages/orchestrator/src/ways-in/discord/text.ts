export const LONGEST_MESSAGE = 2000;

// A lone underscore inside a word, as in an entity id, marks nothing up.
const MARKUP = /[\\*~|`[\]<]|(?<![a-z\d])_|_(?![a-z\d])|(?<=^[ \t]*(?:[-+][ \t]+)*)[#>]|^-(?=#)/gim;

/** Text that Discord shows as it is: no formatting, no masked link, no mention. */
export const escapeText = (text: string): string =>
  text.replace(MARKUP, "\\$&").replace(/@(?=everyone|here)/g, "@\u200b");

/** The longest start that fits, and ends inside neither an escape nor a character. */
function head(markdown: string, longest: number): string {
  const cut = markdown.slice(0, longest).replace(/[\ud800-\udbff]$/, "");
  const backslashes = cut.length - cut.replace(/\\+$/, "").length;
  return backslashes % 2 === 0 ? cut : cut.slice(0, -1);
}

export const fit = (markdown: string, longest = LONGEST_MESSAGE): string =>
  markdown.length > longest ? `${head(markdown, longest - 1)}…` : markdown;

/** Up to `most` messages, parted at a line's or a word's end where there is one. The last is cut short. */
export function splitText(markdown: string, most = 4): string[] {
  const text = markdown.trim();
  if (text.length <= LONGEST_MESSAGE || most === 1) return text ? [fit(text)] : [];
  const room = head(text, LONGEST_MESSAGE);
  const at = [room.lastIndexOf("\n"), room.lastIndexOf(" ")].find((index) => index > LONGEST_MESSAGE / 2);
  return [room.slice(0, at), ...splitText(text.slice(at ?? room.length), most - 1)];
}

/** The first items whose lengths add up to no more than `longest`, and always the very first. */
export function takeWithin<Item>(
  items: readonly Item[],
  lengthOf: (item: Item) => number,
  longest: number,
): Item[] {
  let length = 0;
  return items.filter((item, index) => (length += lengthOf(item)) <= longest || index === 0);
}

/** Discord shows it as "in 3 minutes", and counts down by itself. */
export const countdown = (epochMs: number): string => `<t:${Math.round(epochMs / 1000)}:R>`;
