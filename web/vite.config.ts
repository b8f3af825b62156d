import { appendFileSync, copyFileSync, readdirSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/**
 * An address that is not a file gets the site's own page, as a 404. Files with a hash in their names are cached for a
 * year, each by a rule of its own: a rule for the whole folder would have that 404 cached too.
 */
const missingFiles: Plugin = {
  name: "missing-files",
  writeBundle({ dir }) {
    copyFileSync(`${dir}/index.html`, `${dir}/404.html`);
    const rule = (file: string) => `\n/assets/${file}\n  Cache-Control: public, max-age=31536000, immutable\n`;
    appendFileSync(`${dir}/_headers`, readdirSync(`${dir}/assets`).map(rule).join(""));
  },
};

export default defineConfig({
  root: import.meta.dirname,
  logLevel: "warn",
  plugins: [missingFiles],
  worker: { format: "es" },
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    target: "es2023",
    modulePreload: { polyfill: false },
  },
});
