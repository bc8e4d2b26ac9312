import { BLOCKS, type Block } from "./manual.js";

export interface Example {
  page: string;
  /** With no prompt, comment or line break. */
  line: string;
  /** What a `console` block shows beneath it. */
  output?: string;
}

export const isShell = ({ language }: Block) => language === "sh" || language === "console";

const withoutComment = (line: string) => line.replace(/(^|\s+)#.*/, "").trim();

function examplesIn({ page, language, text }: Block): Example[] {
  const joined = text.replace(/\s*\\\n\s*/g, " ");
  if (language === "sh")
    return joined
      .split("\n")
      .map(withoutComment)
      .flatMap((line) => (line ? { page, line } : []));
  return joined
    .split(/^\$ /m)
    .filter(Boolean)
    .map((exchange) => {
      const [line, ...output] = exchange.trim().split("\n");
      return { page, line: withoutComment(line!), output: output.join("\n") };
    });
}

/** Every command in the manual's shell blocks, in reading order. */
export const COMMANDS = BLOCKS.filter(isShell).flatMap(examplesIn);
