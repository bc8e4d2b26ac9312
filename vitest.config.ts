import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Tests read the packages' sources. Only those that start a bin need the build.
const alias = [
  { find: /^@homie\/mcp$/, replacement: fromRoot("packages/homie-mcp/src/index.ts") },
  { find: /^@homie\/([a-z]+)$/, replacement: `${fromRoot("packages")}/$1/src/index.ts` },
  { find: /^#test\//, replacement: fromRoot("test/") },
];

export default defineConfig({
  resolve: { alias },
  test: {
    env: { HOMIE_SEARCH: "words" },
    maxWorkers: "100%",
    // Loading the whole product afresh for each file would take longer than many of the tests do.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: "fast",
          include: ["packages/*/src/**/*.test.ts", "test/**/*.test.ts"],
          exclude: ["**/*.real.test.ts"],
        },
      },
      {
        // Needs what a fresh machine lacks: a real Home Assistant, Chromium or a newer Node.
        extends: true,
        test: {
          name: "real",
          include: ["test/**/*.real.test.ts"],
          globalSetup: ["test/real-home-assistant/global-setup.ts"],
          setupFiles: ["test/real-home-assistant/file-setup.ts"],
          // Much of their time is waiting. With more at once, they would starve each other.
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
