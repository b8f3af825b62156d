import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  logLevel: "warn",
  build: {
    ssr: true,
    outDir: "../dist/client",
    emptyOutDir: true,
    target: "node20",
    rolldownOptions: { input: { parlour: "cli/main.ts" } },
  },
});
