// Joins Homie's own compiled modules into a few files in dist/, which the commands in bin/ load. Node spends
// longer finding and reading six hundred small modules than running them. Libraries are left where npm put them.
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const root = realpathSync(fileURLToPath(new URL("..", import.meta.url)));
const packages = join(root, "packages");
const KINDS = join(packages, "homie-mcp", "dist", "devices", "kinds.js");
const KIND_IMPORT = "import(new URL(file, folder).href)";

/** A module finds its data files, workers and children from where it was compiled to, wherever that is installed. */
function keepAddress(code, path) {
  const [folder, , ...below] = relative(packages, path).split(sep);
  const { name } = JSON.parse(readFileSync(join(packages, folder, "package.json"), "utf8"));
  const address = `new URL("./${below.join("/")}", import.meta.resolve("${name}")).href`;
  return code.replaceAll("import.meta.url", `(${address})`);
}

/** Device kinds are found by listing their folder. Loaded from there, they would bring a second copy of Homie. */
function includeKinds(code) {
  if (!code.includes(KIND_IMPORT)) throw new Error(`${KINDS} no longer holds ${KIND_IMPORT}.`);
  const files = readdirSync(join(dirname(KINDS), "kinds")).filter((file) => file.endsWith(".js"));
  const imports = files.map((file, at) => `import * as kind${at} from "./kinds/${file}";`);
  const byFile = files.map((file, at) => `"${file}": kind${at}`);
  return [...imports, code.replace(KIND_IMPORT, `({ ${byFile.join()} })[file]`)].join("\n");
}

await build({
  cwd: root,
  platform: "node",
  tsconfig: false,
  // No module of ours is imported for its effects, so a command loads only those that it uses.
  treeshake: { moduleSideEffects: false },
  input: {
    homie: join(packages, "orchestrator", "dist", "cli", "main.js"),
    "homie-mcp": join(packages, "homie-mcp", "dist", "server", "cli", "main.js"),
  },
  external: (specifier) => !isAbsolute(specifier) && !/^(\.|@homie\/)/.test(specifier),
  plugins: [
    {
      name: "homie",
      transform(code, path) {
        if (!path.startsWith(packages)) return undefined;
        return keepAddress(path === KINDS ? includeKinds(code) : code, path);
      },
    },
  ],
  output: { dir: "dist", cleanDir: true, format: "esm" },
});
