import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { parseDataset } from "../../src/io/index.js";
import { testInChromium } from "../support/chromium.js";
import { commandIn, csvRows, toCsv } from "../support/command.js";
import { folderOf } from "../support/consumer.js";
import { cellsOf, openReportFile, textFaults } from "../support/report.js";
import { mixtures } from "../support/spectra.js";

const { X, y, names, unseen } = mixtures({ rows: 40 });
const linesOf = (rows, prefix) =>
  rows.X.slice(0, 40).map((row, at) => [`${prefix}${at}`, rows.y[at].toFixed(3), (2 * rows.y[at]).toFixed(3), ...row]);
const table = [["sample", "oil", "fat", ...names], ...linesOf({ X, y }, "s")];
const withCell = (text) => toCsv(table.with(4, table[4].with(1, text)));
const files = {
  "table.csv": toCsv(table),
  "new.csv": toCsv([table[0], ...linesOf(unseen, "n")].map((line, at) => (at === 2 ? line.with(1, "") : line))),
  "spectra.csv": toCsv(table.map((line) => line.toSpliced(1, 2))),
  "oil.csv": toCsv(
    table.map(([id, oil]) => [id, oil.replace(".", ",").replace(/\d$/, "$&5")]),
    ";",
  ),
  "ages.csv": toCsv([["a", "b", "age"], ...X.map((row, at) => [row[0], row[100], 20 + ((at * at) % 59)])]),
  "limit.csv": withCell("<0.5"),
  "blank.csv": withCell(""),
  "infinite.csv": withCell("inf"),
  "constant.csv": toCsv(table.map((line, at) => (at > 0 ? line.with(1, 3) : line))),
};
let [folder, run] = [];
beforeEach(() => {
  folder = folderOf(files);
  run = commandIn(folder);
});
const read = (name) => readFileSync(join(folder, name), "utf8");

test("fit and predict give numbers with intervals, and leave the other reference values out", () => {
  expect(run("fit table.csv --target oil --out model.json").stderr).toMatch(
    /"fat" is left out, as it is no wavelength/,
  );
  expect(JSON.parse(read("model.json"))).toMatchObject({ method: "auto-regressor", featureNames: names });
  const { stdout, stderr } = run("predict model.json new.csv");
  const [header, ...rows] = csvRows(stdout);
  expect(header.slice(1)).toEqual(["prediction", "low", "high", "target"]);
  expect(rows[1][4]).toBe("");
  expect(rows.filter(([, , low, high], at) => low <= unseen.y[at] && unseen.y[at] <= high).length).toBeGreaterThan(30);
  expect(stderr).toMatch(/RMSE on 39 labelled rows/);
  expect(Number(csvRows(run("predict model.json new.csv --coverage 0.5").stdout)[1][3])).toBeLessThan(
    Number(rows[0][3]),
  );
  expect(run("predict model.json new.csv --proba").stderr).toMatch(/no use for --proba/);
});

test("the target may come from a file of labels, with its own decimal mark", () => {
  const { stdout } = run("evaluate spectra.csv --labels oil.csv --target oil --method ridge --json");
  const { metric, baseline, methods } = JSON.parse(stdout);
  expect([metric, baseline.label]).toEqual(["rmse", expect.closeTo(y.reduce((a, b) => a + b) / y.length, 2)]);
  expect(methods[0].errors.r2).toBeGreaterThan(0.9);
});

test("a second cohort is scored, with the bands by name", () => {
  const { stdout } = run(
    "evaluate table.csv --target oil --method band-selection+ridge --test new.csv --skip-unlabelled",
  );
  expect(stdout).toMatch(/always answering the mean.*second cohort of 39.*Its bands are .*\d{4} to \d{4}/s);
});

test.each([
  ["limit.csv --target oil", /"<0.5" in row 4, "s3"/],
  ["blank.csv --target oil", /Line 5, column 2.* has no label.*--skip-unlabelled/],
  ["infinite.csv --target oil", /"inf" in row 4/],
  ["constant.csv --target oil", /is 3 in every row/],
  ["ages.csv --label age", /as measurements would be.*--target/],
  ["table.csv --label oil", /as measurements would be.*--target/],
  ["table.csv --target oil --method svm", /svm needs classes/],
  ["table.csv --target oil --label fat", /Name either/],
])("fit %s is refused", (words, message) => {
  const { status, stderr } = run(`fit ${words} --out refused.json`);
  expect([status > 0, stderr]).toEqual([true, expect.stringMatching(message)]);
});

test("--no-target takes such labels for classes, and a regressor implies --target", () => {
  expect(run("fit ages.csv --label age --no-target --method nearest-mean --out ages.json").status).toBe(0);
  expect(run("fit ages.csv --label age --method ridge --out ages.json").stderr).toMatch(/Target from column "age"/);
});

test("a comma that may mark thousands is asked about", () => {
  const bytes = (text) => new TextEncoder().encode(text);
  const [data, labels] = [bytes("id,a\np,1\nq,3\nr,2\n"), bytes("id\tv\np\t1,250\nq\t2,500\nr\t3,125\n")];
  expect(() => parseDataset(data, { labels, target: "v" })).toThrow(/decimals or thousands/);
  expect(parseDataset(data, { labels, target: "v", decimal: "," }).y).toEqual([1.25, 2.5, 3.125]);
});

testInChromium("the report has the terminal's figures, the worst rows by id, and the bands", async () => {
  const { stdout } = run("evaluate table.csv --target oil --report report.html --predictions rows.csv");
  const { page, errors } = await openReportFile(join(folder, "report.html"));
  const [, best] = /^(\S+), over all held-out rows/m.exec(stdout);
  const [header, figures] = await cellsOf(page, `Errors of ${best}`);
  expect(header).toEqual(expect.arrayContaining(["RMSE", "Bias", "R²", "RPD"]));
  expect(stdout.replace(/ +/g, " ")).toContain(figures.join(" "));
  const size = (row) => Math.abs(row[4] - row[3]);
  const [worst] = csvRows(read("rows.csv"))
    .filter(([method]) => method === best)
    .sort((a, b) => size(b) - size(a));
  expect((await cellsOf(page, `Worst rows of ${best}`))[1][0]).toBe(worst[2]);
  const titles = await page.$$eval("figure svg", (plots) => plots.map(({ ariaLabel }) => ariaLabel));
  expect(titles).toEqual(
    expect.arrayContaining([`Measured against predicted, for ${best}`, `Residuals of ${best}`, "The bands that count"]),
  );
  expect([await textFaults(page), errors]).toEqual([[], []]);
});
