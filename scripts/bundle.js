// Joins Homie's compiled modules into a few files in dist/, which the commands in bin/ load. Node spends
// longer finding and reading a thousand small modules than running them.
import { readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const root = realpathSync(fileURLToPath(new URL("..", import.meta.url)));
const packages = join(root, "packages");
const KINDS = join(packages, "homie-mcp", "dist", "devices", "kinds.js");
const KIND_IMPORT = "import(new URL(file, folder).href)";
/** What every start loads, with all that it imports. Other libraries stay where npm put them. */
const JOINED_LIBRARIES = [
  "@hono/node-server",
  "@modelcontextprotocol/client",
  "@modelcontextprotocol/core",
  "@modelcontextprotocol/server",
  "@opentelemetry/api",
  "commander",
  "croner",
  "dotenv",
  "eventsource",
  "eventsource-parser",
  "home-assistant-js-websocket",
  "hono",
  "pkce-challenge",
  "yaml",
  "zod",
];

const isJoined = (specifier) =>
  isAbsolute(specifier) ||
  /^(\.|@homie\/)/.test(specifier) ||
  JOINED_LIBRARIES.some((name) => `${specifier}/`.startsWith(`${name}/`));

function licenceOf(library) {
  const folder = join(root, "node_modules", library);
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${library} has no licence file to pass on.`);
  return `# ${library}\n\n${readFileSync(join(folder, file), "utf8")}`;
}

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
  treeshake: { moduleSideEffects: (path) => !path.startsWith(packages) },
  input: {
    homie: join(packages, "orchestrator", "dist", "cli", "main.js"),
    "homie-mcp": join(packages, "homie-mcp", "dist", "server", "cli", "main.js"),
  },
  external: (specifier) => !isJoined(specifier),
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
writeFileSync(join(root, "dist", "LICENCES.txt"), JOINED_LIBRARIES.map(licenceOf).join("\n\n"));
