import { readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { Marked, type Token } from "marked";

export interface Heading {
  id: string;
  text: string;
  depth: number;
}

export interface Chapter {
  html: string;
  headings: Heading[];
}

/** A page of the manual, and the sections and pictures of it that the report has no use for. */
export interface Source {
  file: string;
  title?: string;
  without?: string[];
}

const slug = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const pageId = (file: string) => basename(file, ".md").toLowerCase();

function dataAddress(file: string): string {
  const type = extname(file) === ".svg" ? "svg+xml" : extname(file).slice(1);
  return `data:image/${type};base64,${readFileSync(file, "base64")}`;
}

function keep(tokens: Token[], without: string[]): Token[] {
  let skipping = false;
  return tokens.filter((token) => {
    if (token.type === "heading" && token.depth <= 2) skipping = without.includes(token.text);
    return !skipping && !without.some((picture) => token.raw.startsWith(`![${picture}]`));
  });
}

/** Links between chapters become links within the report. A link to any other file shows that file's path. */
export function readChapter(root: string, { file, title, without = [] }: Source, all: readonly Source[]): Chapter {
  const headings: Heading[] = [];
  const beside = (path: string) => join(dirname(file), path).replaceAll("\\", "/");
  const marked = new Marked({
    renderer: {
      heading({ tokens, text, depth }) {
        const id = depth === 1 ? pageId(file) : `${pageId(file)}-${slug(text)}`;
        const shown = (depth === 1 && title) || this.parser.parseInline(tokens);
        headings.push({ id, text: shown, depth });
        return `<h${depth} id="${id}">${shown}</h${depth}>`;
      },
      image: ({ href, text }) =>
        `<img class="${basename(href, extname(href))}" src="${dataAddress(join(root, beside(href)))}" alt="${text}">`,
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        if (/^https?:/.test(href)) return text;
        const [path, section] = href.split("#");
        const target = path ? beside(path) : file;
        if (!all.some((source) => source.file === target)) {
          return text.includes(basename(target)) ? text : `${text} (<code>${target}</code>)`;
        }
        return `<a href="#${pageId(target)}${section ? `-${section}` : ""}">${text}</a>`;
      },
    },
  });
  const html = marked.parser(keep(marked.lexer(readFileSync(join(root, file), "utf8")), without));
  return { html, headings };
}
