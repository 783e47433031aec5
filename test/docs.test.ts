import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import * as evofeat from "../src/index.js";
import { estimators } from "./estimators.js";
import { blobs } from "./support/blobs.js";
import { consumer } from "./support/consumer.js";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => join("docs", file)),
].map((path) => ({
  path,
  text: readFileSync(path, "utf8"),
}));
const { X, y, unseen } = blobs();
const given = `Object.assign(globalThis, ${JSON.stringify({ X, y, rows: unseen.X.slice(0, 6) })});`;

describe.each(pages)("$path", ({ path, text }) => {
  const samples = [...text.matchAll(/^```[jt]s\n(.*?)^```$/gms)].map(([, code]) => code);

  if (samples.length > 0) {
    test(`its ${samples.length} samples run against the built package`, async () => {
      const files = Object.fromEntries(
        samples.map((code, at) => [`${at}.js`, transformSync(code, { loader: "ts" }).code]),
      );
      const main = `${given}\n${Object.keys(files)
        .map((file) => `await import("./${file}");`)
        .join("\n")}\nconsole.log("all ran");`;
      const { stdout } = await promisify(execFile)(process.execPath, ["main.js"], {
        cwd: consumer({ ...files, "main.js": main }),
      });
      expect(stdout).toMatch(/all ran\n$/);
    });
  }

  test("its links lead somewhere", () => {
    const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
      const target = file === "" ? path : join(dirname(path), file);
      if (anchor === undefined || !existsSync(target)) return !existsSync(target);
      const headings = [...readFileSync(target, "utf8").matchAll(/^#+ (.*)$/gm)];
      return !headings.some(
        ([, heading]) =>
          heading
            .toLowerCase()
            .replace(/[^\w -]/g, "")
            .replaceAll(" ", "-") === anchor,
      );
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the API page names every export, and the manual every option", () => {
  const manual = pages.map(({ text }) => text).join("");
  const api = readFileSync("docs/api.md", "utf8");
  expect(Object.keys(evofeat).filter((name) => !api.includes(`\`${name}\``))).toEqual([]);
  const options = estimators.flatMap(({ make }) => Object.keys(make().options));
  expect(options.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
