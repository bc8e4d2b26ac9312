import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // Relative links let the pages sit under any path of a reverse proxy.
  base: "./",
  // The fonts' licences go wherever the fonts do.
  publicDir: here("data"),
  build: {
    // Televisions and spare tablets have old browsers.
    target: ["chrome71", "safari12.1", "firefox69"],
    modulePreload: { polyfill: false },
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: {
        dashboard: here("dashboard.html"),
        screen: here("screen.html"),
        poster: here("src/screen/poster.tsx"),
      },
      // The bridge runs poster.js in Node, to draw a screen for a device that has no browser.
      preserveEntrySignatures: "exports-only",
      output: { entryFileNames: ({ name }) => (name === "poster" ? "poster.js" : "assets/[name]-[hash].js") },
    },
  },
});
