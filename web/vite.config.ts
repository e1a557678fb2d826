import { defineConfig } from "vitest/config";
import { linkChunks, urlOf } from "./chunks.ts";

export default defineConfig({
  base: "/static/",
  plugins: [linkChunks],
  experimental: { renderBuiltUrl: urlOf },
  build: {
    outDir: "../src/lastcard/server/static",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    modulePreload: false,
    target: ["chrome108", "firefox121", "safari16"],
    rolldownOptions: {
      output: {
        entryFileNames: "app.js",
        chunkFileNames: "[name].js",
        assetFileNames: ({ names }) => (names[0]?.endsWith(".css") ? "app.css" : "[name][extname]"),
      },
    },
  },
  test: { environment: "happy-dom" },
});
