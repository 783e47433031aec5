import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** A folder holding the given files, which is removed when the test ends. */
export function folderOf(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "evofeat-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** A user's project with the built package in node_modules. It is copied, since bundlers treat links as source. */
export function consumer(files = {}) {
  const folder = folderOf({ "package.json": '{ "type": "module" }', ...files });
  for (const part of ["package.json", "dist", "examples/make-studies.js", "src"]) {
    cpSync(join(root, part), join(folder, "node_modules/evofeat", part), { recursive: true });
  }
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "node_modules", name), link, "junction");
  }
  return folder;
}
