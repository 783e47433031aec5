import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { createProgram } from "../src/cli/program.js";
import * as evofeat from "../src/index.js";
import { estimators } from "./estimators.js";
import { blobs } from "./support/blobs.js";
import { commandPath, csvRows } from "./support/command.js";
import { consumer, folderOf, root } from "./support/consumer.js";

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

test("the command's page names every flag", () => {
  const page = readFileSync("docs/command.md", "utf8");
  const flags = createProgram().commands.flatMap(({ options }) => options.map(({ long }) => long));
  expect(flags.filter((flag) => !new RegExp(`${flag}(?![\\w-])`).test(page))).toEqual([]);
});

/** Runs every command of a page, in order, in a new folder. */
async function workThrough(path) {
  const cwd = folderOf();
  const blocks = [...readFileSync(path, "utf8").matchAll(/^```sh\n(.*?)\n```$/gms)];
  const outputs = [];
  for (const line of blocks.flatMap(([, block]) => block.replaceAll("\\\n", "").split("\n"))) {
    const [command, target] = line.split(" > ");
    const [program, ...words] = command.split(/ +/);
    const args = program === "evofeat" ? [commandPath, ...words] : [join(root, words[0])];
    const output = await promisify(execFile)(process.execPath, args, { cwd });
    if (target) writeFileSync(join(cwd, target), output.stdout);
    outputs.push(output);
  }
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const picks = (name) => csvRows(read(name)).flatMap(([rank, column]) => (Number(rank) > 0 ? [column] : []));
  const accuracy = Number(/Accuracy on .*: ([\d.]+)%/.exec(outputs.at(-1).stderr)?.[1]);
  return { outputs, read, picks, accuracy };
}

describe("the worked pages", { timeout: 300_000 }, () => {
  test("counts lead to the markers, which hold in the second cohort", async () => {
    const { outputs, read, picks, accuracy } = await workThrough("docs/counts.md");
    expect(outputs[2].stdout).toContain("inner folds chose forward-selection.count=");
    expect(picks("panel.csv").filter((gene) => gene.startsWith("MARKER")).length).toBeGreaterThanOrEqual(4);
    const [method] = JSON.parse(read("validation.json")).methods;
    expect(method.pooled.low).toBeGreaterThan(0.6);
    expect(method.permutationTest.pValue).toBe(0.01);
    expect(accuracy).toBeCloseTo(100 * method.accuracy.mean, 1);
  });

  test("spectra lead to the oil's band, and to intervals that hold new samples", async () => {
    const { outputs, read } = await workThrough("docs/calibration.md");
    const bands = [...outputs[2].stdout.match(/^Its bands are .*/m)[0].matchAll(/(\d+) to (\d+)/g)];
    expect(bands.some(([, from, to]) => from <= 1390 && to >= 1390)).toBe(true);
    const rows = csvRows(read("oil.csv"))
      .slice(1)
      .map((row) => row.map(Number));
    expect(rows.filter(([, , low, high, oil]) => low <= oil && oil <= high).length).toBeGreaterThanOrEqual(32);
    expect(rows[0][3] - rows[0][2]).toBeLessThan(0.5);
  });

  test("spectra lead to the adulterant's band, and to a model that finds it in new batches", async () => {
    const { outputs, picks, accuracy } = await workThrough("docs/spectra.md");
    expect(outputs[1].stdout).toMatch(/auto-classifier: It weighted/);
    expect(outputs[1].stdout).toContain("keep each of 40 groups whole");
    expect(picks("bands.csv").some((wavelength) => Math.abs(wavelength - 1450) <= 10)).toBe(true);
    expect(accuracy).toBeGreaterThan(80);
  });
});
