// Installs the package as users do, from its tarball and from git, into empty folders outside the checkout, and uses it.
// The git install takes the last commit, not the working tree.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "evofeat-install-"));
const tsc = join(root, "node_modules/typescript/bin/tsc");

// `npm run` puts the checkout's own programs first, which a user's folder does not have.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes("node_modules"))
  .join(delimiter);

function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, env: { ...process.env, PATH }, encoding: "utf8", stdio: "pipe" });
  } catch ({ stdout, stderr }) {
    throw new Error(`${command} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  }
}

/** Three classes, each high in its own third of the columns. */
function table() {
  const columns = Array.from({ length: 12 }, (_, column) => column);
  const rows = Array.from({ length: 30 }, (_, row) => [
    `kind ${row % 3}`,
    ...columns.map((column) => (column % 3 === row % 3 ? 8 : 2) + Math.sin(row * row + 7 * row * column)),
  ]);
  return [["class", ...columns.map((column) => `c${column}`)], ...rows].join("\n");
}

function check(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(join(folder, "table.csv"), table());
  copyFileSync(join(root, "test/install/consumer.ts"), join(folder, "consumer.ts"));
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  assert(!existsSync(join(folder, "node_modules/@observablehq")), "Plot must not be installed for users");

  // With no skipLibCheck and no @types/node, so that the declarations must stand alone.
  const strict = ["consumer.ts", "--strict", "--target", "es2022"];
  run(folder, "node", tsc, ...strict, "--module", "preserve", "--moduleResolution", "bundler", "--noEmit");
  run(folder, "node", tsc, ...strict, "--module", "nodenext");
  run(folder, "node", "consumer.js");

  const evaluate = ["evaluate", "table.csv", "--method", "defe", "--json", "--report", "report.html"];
  const { methods } = JSON.parse(run(folder, "npx", "--no", "evofeat", ...evaluate));
  assert(methods[0].accuracy.mean > 0.9, "npx evofeat must learn the table");
  assert.match(readFileSync(join(folder, "report.html"), "utf8"), /"kind 2"/);
  console.log(`${name}: installs, type-checks, fits and runs the command`);
}

try {
  run(root, "npm", "pack", "--pack-destination", scratch);
  check("tarball", join(scratch, readdirSync(scratch)[0]));
  check("git", `git+${pathToFileURL(root)}#${run(root, "git", "rev-parse", "HEAD").trim()}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
