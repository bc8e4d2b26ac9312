// Holds the packages to their layers: imports point down, and only through a package's entry point.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const MAY_IMPORT = {
  orchestrator: [
    "@homie/mcp",
    "@homie/experiences",
    "@homie/switchboard",
    "@homie/simulator",
    "@homie/core",
    "@homie/web/package.json",
  ],
  "homie-mcp": ["@homie/core", "@homie/web/package.json"],
  experiences: ["@homie/core"],
  switchboard: ["@homie/core"],
  web: ["@homie/core"],
  simulator: ["@homie/core"],
  core: [],
};

const root = process.argv[2] ?? fileURLToPath(new URL("..", import.meta.url));
const { dependencies = {} } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const SPECIFIER =
  /(?:^\s*(?:import|export|\})\s[^"\n]*?\bfrom\s+|^import\s+|\bimport\(\s*|\.resolve\((?="@))"([^"]+)"/gm;

function fault(owner, file, specifier) {
  const folder = join(root, "packages", owner);
  if (specifier.startsWith(".")) {
    return resolve(dirname(file), specifier).startsWith(resolve(folder) + sep)
      ? undefined
      : "reaches outside its package";
  }
  if (specifier.startsWith("@homie/"))
    return MAY_IMPORT[owner]?.includes(specifier) ? undefined : `${owner} may not import this`;
  const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];
  // The pages are bundled, so their libraries need not be installed with Homie.
  return isBuiltin(specifier) || name in dependencies || owner === "web"
    ? undefined
    : "is not among the root's dependencies";
}

const faults = readdirSync(join(root, "packages")).flatMap((owner) => {
  const source = join(root, "packages", owner, "src");
  const files = readdirSync(source, { recursive: true }).filter(
    (file) => /\.tsx?$/.test(file) && !/\.test\.tsx?$/.test(file),
  );
  return files.flatMap((name) => {
    const file = join(source, name);
    return [...readFileSync(file, "utf8").matchAll(SPECIFIER)].flatMap(([, specifier]) => {
      const why = fault(owner, file, specifier);
      return why ? `${relative(root, file)}: "${specifier}": ${why}` : [];
    });
  });
});

console.log(faults.join("\n") || "Imports keep to the layers.");
process.exitCode = faults.length > 0 ? 1 : 0;
