import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import GithubSlugger from "github-slugger";
import { expect, it } from "vitest";
import { filesIn, PAGES, type Page, ROOT, read, readPage, sourceFiles, tokensOf } from "./manual.js";

const hrefsOn = (page: Page) =>
  [...tokensOf(page, "link"), ...tokensOf(page, "image")]
    .map(({ href }) => href)
    .filter((href) => !/^[a-z]+:/.test(href));

const anchors = new Map<string, string[]>();

function anchorsOf(path: string): string[] {
  if (!anchors.has(path)) {
    const slugger = new GithubSlugger();
    const slugs = tokensOf(readPage(path), "heading").map(({ text }) => slugger.slug(text));
    anchors.set(path, slugs);
  }
  return anchors.get(path)!;
}

function leadsSomewhere(from: string, href: string): boolean {
  const [file, anchor] = href.split("#");
  const path = file ? join(dirname(from), file) : from;
  return existsSync(join(ROOT, path)) && (anchor === undefined || anchorsOf(path).includes(anchor));
}

it("every relative link leads to a file, and every anchor to a heading", () => {
  const pages = [...PAGES, ...["state/README.md", ...filesIn("examples", /README\.md$/)].map(readPage)];
  const broken = pages.flatMap((page) =>
    hrefsOn(page)
      .filter((href) => !leadsSomewhere(page.path, href))
      .map((href) => `${page.path}: ${href}`),
  );
  expect(broken).toEqual([]);
});

it("the README links to every page", () => {
  const [readme, ...pages] = PAGES;
  const linked = hrefsOn(readme!).map((href) => href.split("#")[0]);
  expect(pages.map(({ path }) => path).filter((path) => !linked.includes(path))).toEqual([]);
});

it("every source file that a page names exists", () => {
  const files = [...sourceFiles(), ...["test", "bench", "scripts", "bin"].flatMap((it) => filesIn(it, /./))];
  const missing = PAGES.flatMap((page) =>
    tokensOf(page, "codespan")
      .map(({ text }) => text)
      .filter((text) => /^[\w/-]+(\.[\w-]+)*\.tsx?$|^(packages|test|bench|scripts)\/[\w./-]+$/.test(text))
      .filter((text) => !existsSync(join(ROOT, text)) && !files.some((file) => file.endsWith(`/${text}`)))
      .map((text) => `${page.path}: ${text}`),
  );
  expect(missing).toEqual([]);
});

it("every page that the source names exists", () => {
  const named = sourceFiles().flatMap((path) => read(path).match(/\bdocs\/[\w-]+\.md/g) ?? []);
  expect(named.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
