import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  logLevel: "warn",
  worker: { format: "es" },
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    target: "es2023",
    modulePreload: { polyfill: false },
    // What every page needs goes in one file, which compresses better than many small ones. Every page has a board.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "parlour", tags: ["$initial"] },
            { name: "parlour", test: /components.match.|engine.games.(grid|bits)/ },
          ],
        },
      },
    },
  },
});
