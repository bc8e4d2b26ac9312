// A picture is drawn with no browser to measure text. So both go by these widths, in ems, which err on the wide side.
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[\u0300-\u036f]|[\u200b-\u200f]|\ufe0f/, 0],
  [/[ iljI.,:;'’!|·]/, 0.25],
  [/[ftr1()°-]/, 0.4],
  [/[mwMW@%…—]/, 0.9],
  [/[A-Z&]/, 0.7],
  [/[ -\u024f−–]/, 0.56],
  [/[ЖШЩЮжшщюМФ]/, 1],
  [/[\u0250-\u08ff]/, 0.66],
  [/[\ud800-\udbff]/, 1.3],
];

const ems = (character: string): number => WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 1.02;

export const textWidth = (text: string, size: number): number =>
  Array.from(text).reduce((sum, character) => sum + ems(character), 0) * size;

/** The largest size, up to `size`, at which the text fits one line. */
export const sizeToFit = (text: string, size: number, width: number): number =>
  Math.min(size, Math.floor(width / textWidth(text, 1)));

function breakParagraph(paragraph: string, size: number, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  let used = 0;
  for (const character of paragraph) {
    if (character !== " " && line !== "" && used + ems(character) * size > width) {
      // With no space to break at, as in Chinese or a very long word, any place will do.
      const at = line.lastIndexOf(" ") + 1 || line.length;
      lines.push(line.slice(0, at).trim());
      line = line.slice(at);
      used = textWidth(line, size);
    }
    line += character;
    used += ems(character) * size;
  }
  return [...lines, line.trim()];
}

/** The lines of a text in a column. What is cut ends in an ellipsis. */
export function wrap(
  text: string,
  size: number,
  width: number,
  mostLines = Number.POSITIVE_INFINITY,
): string[] {
  const paragraphs = text.trim().split(/\s*\n\s*/);
  const lines = paragraphs.flatMap((paragraph) =>
    breakParagraph(paragraph.replace(/\s+/g, " "), size, width),
  );
  if (lines.length <= mostLines) return lines;
  const last = Array.from(lines.slice(mostLines - 1, mostLines + 1).join(" "));
  while (last.length > 1 && textWidth(`${last.join("")}…`, size) > width) last.pop();
  return [...lines.slice(0, mostLines - 1), `${last.join("").trim()}…`];
}
