import type { Plugin } from "vite";

/** File names are fixed. The server puts a hash of their content in place of __BUILD__. */
export const urlOf = (name: string): string => `/static/${name}?v=__BUILD__`;

/** Gives imports between chunks the URLs that the HTML uses. Under a second URL, app.js would run twice. */
export const linkChunks: Plugin = {
  name: "link-chunks",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== "chunk") continue;
        const shared = chunk.imports.find((name) => name !== "app.js");
        if (shared) this.error(`${chunk.fileName} imports ${shared}, which could not be retried. Put it in app.js.`);
        chunk.code = chunk.code
          .replaceAll('from"./app.js"', `from"${urlOf("app.js")}"`)
          // A browser remembers a failed import by its URL. A new fragment gets past that, and still hits the cache.
          .replace(/import\(`\.\/([\w-]+\.js)`\)/g, (_, name) => {
            return `import("${urlOf(name)}").catch(()=>import("${urlOf(name)}#"+Math.random()))`;
          });
        if (/["`]\.\/[\w-]+\.js/.test(chunk.code)) this.error(`${chunk.fileName} has an import without the build.`);
      }
    },
  },
};
