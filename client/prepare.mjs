// npm's `prepare`. It is plain JavaScript because it runs before anything has been installed.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const npm = (/** @type {string} */ words) => execSync(`npm ${words}`, { stdio: "inherit" });

// `npm install --global` from a git URL comes here without the tools that the build needs.
if (!existsSync("node_modules/vite")) npm("ci --global=false --include=dev --ignore-scripts --no-audit --no-fund");
npm("run --silent --global=false build");
