import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import * as evofeat from "../../src/index.js";
import { estimators } from "../estimators.js";
import { folderOf } from "../support/consumer.js";

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".md"));
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
}

test("every public name has its comment, and `npm run docs` would change nothing", { timeout: 300_000 }, async () => {
  const folder = folderOf();
  await promisify(execFile)(process.execPath, ["scripts/build-reference.js", folder]);
  expect(contentsOf("docs/reference")).toEqual(contentsOf(folder));
});

test("the reference names every export and every option", () => {
  const text = Object.values(contentsOf("docs/reference/api")).join("");
  const names = [...Object.keys(evofeat), ...estimators.flatMap(({ make }) => Object.keys(make().options))];
  expect(names.filter((name) => !new RegExp(`[\`# ]${name}\\b`).test(text))).toEqual([]);
});
