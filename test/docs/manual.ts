// The manual as data: its pages, and the blocks, tables, headings and links on each.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type MarkedToken, marked } from "marked";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface Page {
  /** From the root of the repository. */
  path: string;
  /** At every depth, in reading order. */
  tokens: MarkedToken[];
}

export interface Block {
  page: string;
  language: string;
  text: string;
  /** Its page and first line, which names it in tests and in `exceptions.ts`. */
  name: string;
}

export const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

export const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file))
    .sort();

export function readPage(path: string): Page {
  const tokens: MarkedToken[] = [];
  void marked.walkTokens(marked.lexer(read(path)), (token) => void tokens.push(token as MarkedToken));
  return { path, tokens };
}

export const tokensOf = <Type extends MarkedToken["type"]>({ tokens }: Page, type: Type) =>
  tokens.filter((token): token is Extract<MarkedToken, { type: Type }> => token.type === type);

export const PAGES = ["README.md", ...filesIn("docs", /\.md$/)].map(readPage);

export const BLOCKS: Block[] = PAGES.flatMap((page) =>
  tokensOf(page, "code").map(({ lang = "", text }) => ({
    page: page.path,
    language: lang,
    text,
    name: `${page.path}: ${text.replace(/^\{\s+/, "{ ").split("\n")[0]}`,
  })),
);

/** The file that a block's first line names, as in `# agents/lux.yaml`. */
export const fileOf = ({ text }: Block) => /^# (\S+\.yaml)\b/.exec(text)?.[1];

/** The files that a page's blocks make, by path. */
export const filesOnPage = (page: string): Record<string, string> =>
  Object.fromEntries(
    BLOCKS.filter((block) => block.page === page && fileOf(block)).map((block) => [
      fileOf(block),
      block.text,
    ]),
  );

/** The product's own source files. */
export const sourceFiles = () =>
  readdirSync(join(ROOT, "packages"))
    .flatMap((name) => filesIn(`packages/${name}/src`, /\.tsx?$/))
    .filter((path) => !/\.test\.tsx?$/.test(path));
