import { cpSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { isLitter } from "../entries/contents.ts";
import { codeOf } from "../files.ts";
import { filled, GAME_IDS, oneOf } from "./arguments.ts";
import { Failure } from "./failure.ts";

/** Each kit's folder in docs/kits/, and the file in it that is the student's own. */
const KITS = { python: "bot.py", java: "Bot.java", typescript: "bot.ts" };
type Language = keyof typeof KITS;
const LANGUAGES = Object.keys(KITS) as Language[];

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a starter bot, with the rules of the games")
    .argument("<language>", LANGUAGES.join(", "), oneOf(LANGUAGES))
    .argument("<folder>", "where to write it", filled)
    .action(writeKit);
}

function writeKit(language: Language, folder: string): void {
  // This runs from dist/client/.
  const kit = join(fileURLToPath(new URL(/* @vite-ignore */ "../../docs/kits", import.meta.url)), language);
  const names = readdirSync(kit).filter((name) => !isLitter(name));
  const taken = names.find((name) => existsSync(join(folder, name)));
  if (taken) throw new Failure(`${join(folder, taken)} is there already. Choose another folder.`);
  try {
    mkdirSync(folder, { recursive: true });
    for (const name of names) cpSync(join(kit, name), join(folder, name), { recursive: true });
  } catch (error) {
    throw new Failure(`Can't write the kit in ${folder} (${codeOf(error)}).`);
  }
  const typed = /^[\w./-]+$/.test(folder) ? folder : `'${folder.replaceAll("'", "'\\''")}'`;
  console.log(`Your bot is ${join(folder, KITS[language])}, and ${join(folder, "README.md")} says how to play it.`);
  console.log(`Try it now:  parlour arena ${GAME_IDS.at(-1)} ${typed}`);
}
