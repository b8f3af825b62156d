/** Works out which of an entry's files is the program. */
import { posix } from "node:path";
import { type Checked, ok, refuse } from "../../../engine/checked.ts";

export type Language = "Python" | "Java" | "JavaScript" | "TypeScript" | "jar";

const EXTENSIONS: [RegExp, Language][] = [
  [/.\.py$/is, "Python"],
  [/.\.java$/is, "Java"],
  [/.\.[cm]?js$/is, "JavaScript"],
  [/.(?<!\.d)\.[cm]?ts$/is, "TypeScript"],
  [/.\.jar$/is, "jar"],
];

export const languageOf = (path: string): Language | undefined =>
  EXTENSIONS.find(([pattern]) => pattern.test(path))?.[1];

export interface Source {
  path: string;
  language: Language;
  text: string;
}

const stemOf = ({ path }: Source) => posix.parse(path).name;
const depthOf = ({ path }: Source) => path.split("/").length;

const TOOLING = /(^|\/)(tests?\/|test_|setup\.py$|conftest\.py$|__init__\.py$)|([._]test|\.spec|\.config|Test)\.\w+$/;
const READS_INPUT = /stdin|\binput\(|System\.in\b|readFileSync\(0/;

function isImported(source: Source, all: readonly Source[]): boolean {
  const stem = stemOf(source);
  const imports = (line: string) => /\b(import|from|require)\b/.test(line) && line.split(/[^\w-]+/).includes(stem);
  return all.some((other) => other !== source && other.text.split("\n").some(imports));
}

/** Each is a sign of the main file, the surest first. One that none of the candidates shows is passed over. */
const SIGNS: ((source: Source, candidates: readonly Source[]) => boolean)[] = [
  ({ path }) => !TOOLING.test(path),
  ({ language }) => language !== "jar",
  ({ language, text }) => language !== "Java" || /\bvoid\s+main\s*\(/.test(text),
  (source, all) => all.every((other) => depthOf(source) <= depthOf(other)),
  (source, all) => READS_INPUT.test(source.text) || source.text.includes("__main__") || !isImported(source, all),
  (source) => /^(my_?)?bot$|^main$|^__main__$|^index$/i.test(stemOf(source)),
  (source, all) => !isImported(source, all),
  ({ text }) => READS_INPUT.test(text),
  // JavaScript beside TypeScript of the same name was made from it.
  (source, all) => source.language === "TypeScript" && all.every((other) => stemOf(other) === stemOf(source)),
];

export function findMain(sources: readonly Source[]): Checked<Source, string> {
  let candidates = sources;
  for (const sign of SIGNS) {
    const showing = candidates.filter((source) => sign(source, candidates));
    if (showing.length > 0) candidates = showing;
  }
  if (candidates.length === 1) return ok(candidates[0]);
  const paths = candidates.slice(0, 5).map(({ path }) => path);
  const listed = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(paths);
  return refuse(
    `Its program could be ${listed}. Say which in a file parlour.json, as ${JSON.stringify({ main: paths[0] })}.`,
  );
}
