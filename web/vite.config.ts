import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "/static/",
  // File names are fixed. The server puts a hash of their content in place of __BUILD__.
  experimental: { renderBuiltUrl: (name) => `/static/${name}?v=__BUILD__` },
  build: {
    outDir: "../src/lastcard/server/static",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    modulePreload: false,
    target: ["chrome105", "firefox121", "safari16"],
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
  test: { environment: "happy-dom" },
});
