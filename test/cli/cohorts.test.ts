import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { blobs } from "../support/blobs.js";
import { commandIn, csvRows, toCsv } from "../support/command.js";
import { folderOf } from "../support/consumer.js";
import { mixtures } from "../support/spectra.js";
import { jcamp } from "../support/spectrum-files.js";
import { times } from "../support/tables.js";

const { X, y, unseen } = blobs({ gap: 3 });
const genes = (rows, labels, from, to, name = (at) => `gene${at}`) =>
  toCsv([
    ["class", ...times(40, name).slice(from, to)],
    ...rows.map((row, at) => [`k${labels[at]}`, ...row.slice(from, to)]),
  ]);
const mixed = mixtures({ rows: 30 });
const grid = times(160, (at) => 1100 + 2 * at);
const files = {
  "first.csv": genes(X, y, 0, 35),
  "second.csv": genes(unseen.X, unseen.y, 10, 40),
  "probes.csv": genes(unseen.X, unseen.y, 0, 40, (at) => (at < 3 ? `gene${at}` : `probe${at}`)),
  "table.csv": toCsv([["id", "oil", ...grid], ...mixed.X.map((row, at) => [`s${at}`, mixed.y[at], ...row])]),
  "oil.csv": toCsv([["sample", "oil"], ...mixed.y.map((value, at) => [`s${at}`, value]).toReversed()]),
  ...Object.fromEntries(mixed.X.map((row, at) => [`scans/s${at}.jdx`, jcamp(grid, Array.from(row))])),
};
let [folder, run] = [];
beforeEach(() => {
  folder = folderOf(files);
  run = commandIn(folder);
});

test("cohorts with other columns meet in those that they share", () => {
  const { stdout, stderr } = run("evaluate first.csv --test second.csv --method shrinkage-lda --json");
  expect(stderr).toContain("the 25 columns that both files have. The training data loses 10, and second.csv loses 5.");
  expect(JSON.parse(stdout)).toMatchObject({ data: { columns: 25 }, methods: [{ pooled: { score: 1 } }] });
  run("fit first.csv --columns-of second.csv --method shrinkage-lda --out model.json");
  expect(JSON.parse(readFileSync(join(folder, "model.json"), "utf8")).featureNames).toEqual(
    times(25, (at) => `gene${at + 10}`),
  );
  expect(run("predict model.json second.csv").status).toBe(0);
  expect(run("evaluate first.csv --test probes.csv").stderr).toMatch(
    /only 3 of the training data's 35 columns.*"gene3".*"probe3"/,
  );
});

test("a folder of spectra gives what its table gives", () => {
  const scores = ["table.csv", "scans --labels oil.csv"].map(
    (data) => JSON.parse(run(`evaluate ${data} --target oil --method pls --json`).stdout).methods[0].pooled,
  );
  expect(scores[1]).toEqual(scores[0]);
  run("fit scans --labels oil.csv --target oil --method pls --out model.json");
  const [fromFolder, fromTable, fromOne] = ["scans", "table.csv", "scans/s0.jdx"].map((data) =>
    csvRows(run(`predict model.json ${data}`).stdout)
      .slice(1)
      .map((row) => row[1]),
  );
  expect(fromFolder).toEqual(fromTable);
  expect(fromOne).toEqual(fromTable.slice(0, 1));
});
