// npm's `prepare`, which builds the package. It is plain JavaScript because it may run before anything is installed.
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const INSTALL = "npm ci --global=false --prefix=. --ignore-scripts --no-audit --no-fund";

const run = (/** @type {string} */ command, cwd = ".") => execSync(command, { cwd, stdio: "inherit" });

/**
 * To install from a git URL, npm runs a second `npm install` in a temporary clone. With `--global`, that one is global
 * too: it fetches no build tools, and it replaces the folder that the first is filling with a link to the clone, which
 * is about to be deleted. Gives that folder, if so.
 */
function folderLostToLink() {
  if (process.env.npm_config_global !== "true" || !process.env._PACOTE_NO_PREPARE_) return null;
  const folder = join(execSync("npm root --global", { encoding: "utf8" }).trim(), "parlour");
  const isLink = lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && realpathSync(folder) === realpathSync(".") ? folder : null;
}

// The first `npx parlour` in a checkout prepares it again, which would pull dist/ from under a running server.
if (process.env.npm_command === "exec" && existsSync("dist/client/parlour.js")) process.exit();

const lost = folderLostToLink();
if (lost) {
  unlinkSync(lost);
  mkdirSync(lost, { recursive: true });
}

if (!existsSync("node_modules/vite")) run(`${INSTALL} --include=dev`);
run("npm run --silent --global=false build");

if (lost) {
  // The first install believes that it has unpacked the dependencies there.
  for (const file of ["package.json", "package-lock.json"]) copyFileSync(file, join(lost, file));
  run(`${INSTALL} --omit=dev --include=optional`, lost);
}
