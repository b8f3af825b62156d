import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type Checked, ok, quote, refuse } from "../../../engine/checked.ts";
import { CONFIG_FILE, type Config, parseConfig } from "./config.ts";
import type { Contents } from "./contents.ts";
import { RECIPES, type Recipe } from "./languages.ts";
import { findMain, languageOf, type Source } from "./main-file.ts";
import type { Trouble } from "./run-step.ts";

const MOST_SOURCES = 500;

/** How to build and run the copy in `folder`: as its `parlour.json` says, or else as its language needs. */
export async function recipeFor(
  contents: Contents,
  folder: string,
  wrapped: boolean,
): Promise<Checked<Recipe, Trouble>> {
  const read = (path: string) => new TextDecoder().decode(readFileSync(join(folder, path)));
  // The shallowest come first.
  const paths = contents.files.map(({ path }) => path).filter((path) => !/(^|\/)node_modules\//.test(path));
  const configPath = paths.find((path) => CONFIG_FILE.test(path));
  const config = configPath === undefined ? ok<Config>({}) : parseConfig(read(configPath));
  if (!config.ok) return refuse({ reason: config.error });
  const { main: named, run, build = null } = config.value;
  const home = posix.dirname(configPath ?? ".");
  if (run) return ok({ cwd: home, build: build ? [build] : [], run });

  const programs = paths.flatMap((path) => {
    const language = languageOf(path);
    return language ? { path, language } : [];
  });
  if (programs.length === 0) return refuse({ reason: whyNoProgram(paths) });
  if (programs.length > MOST_SOURCES) {
    return refuse({ reason: `It has over ${MOST_SOURCES} source files. Give its command in a file parlour.json.` });
  }
  const sources = programs.map((each): Source => ({ ...each, text: each.language === "jar" ? "" : read(each.path) }));
  const wanted = named && posix.join(home, named.replaceAll("\\", "/")).normalize();
  const candidates = sources.filter(({ path }) => !wanted || path.normalize() === wanted);
  if (candidates.length === 0) {
    return refuse({ reason: `Its parlour.json names ${quote(named ?? "")}, which is not one of its source files.` });
  }
  const main = findMain(candidates);
  if (!main.ok) return refuse({ reason: main.error });
  if (/^.{0,3}\0/s.test(main.value.text)) {
    return refuse({ reason: `${quote(main.value.path)} is in UTF-16, or is not text. Save it as UTF-8.` });
  }
  const recipe = await RECIPES[main.value.language]({ folder, main: main.value, sources, wrapped });
  return recipe.ok && build ? ok({ ...recipe.value, build: [build, ...recipe.value.build] }) : recipe;
}

function whyNoProgram(paths: readonly string[]): string {
  const archive = paths.find((path) => /\.(zip|7z|rar|tar|t?gz)$/i.test(path));
  if (archive) return `${quote(posix.basename(archive))} is an archive. Unpack it.`;
  if (paths.length === 0) return "It has no files.";
  return "It has no Python, Java, JavaScript or TypeScript in it, and no parlour.json to give another command.";
}
