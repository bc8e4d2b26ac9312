// Installs and builds whatever is missing or stale, so that `npm start`, `npm test`, `npm pack` and an install
// from a git URL need no step before them.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const installed = join(root, "node_modules", ".package-lock.json");
const built = [join(root, "dist", ".built"), join(root, "packages", "core", "dist", ".built")];

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

function newestSource() {
  const folders = readdirSync(join(root, "packages")).map((name) => join(root, "packages", name, "src"));
  const files = folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  return Math.max(...files.map(changedAt));
}

// Under `npm install --global` or `npm pack --dry-run`, these would reach the npm below and make it install nothing here.
const OUTER_SETTING = /^npm_config_(global|location|prefix|install_links|omit|dry_run|json)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTING.test(name)));

function npm(announcement, command) {
  console.error(announcement);
  // Standard output is left to the product, for `npm start --silent -- --json`.
  const { status } = spawnSync(`npm ${command}`, { cwd: root, env, shell: true, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(`"npm ${command}" failed; its messages are above.`);
  process.exit(status ?? 1);
}

// An install that has just run this script may have touched the lock file, and must not be done again.
const isInstalling = /^(install|ci)$/.test(process.env.npm_command ?? "");
const isStale = !isInstalling && changedAt(installed) < changedAt(join(root, "package-lock.json"));
if (isStale || !existsSync(join(root, "node_modules", "typescript"))) {
  npm("Installing Homie's dependencies…", "ci --include=dev --ignore-scripts --loglevel=error");
}
if (Math.min(...built.map(changedAt)) < Math.max(newestSource(), changedAt(installed))) {
  npm("Building Homie…", "run --silent build");
  for (const mark of built) writeFileSync(mark, "");
}
