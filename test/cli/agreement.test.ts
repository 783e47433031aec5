import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blobs } from "../support/blobs.js";
import { testInChromium } from "../support/chromium.js";
import { commandIn, csvRows, toCsv } from "../support/command.js";
import { folderOf } from "../support/consumer.js";
import { cellsOf, openReportFile } from "../support/report.js";
import { times } from "../support/tables.js";

const { X, y, unseen } = blobs({ rows: 48, columns: 30, classes: 2, gap: 0.6 });
const names = times(30, (column) => `gene${column}`);
const table = (rows, labels, start, factor = 1) =>
  toCsv([
    ["Barcode", "patient", "class", ...names],
    ...rows.map((row, at) => [
      start + 7 * at,
      start + (at % 16),
      ["well", "ill"][labels[at]],
      ...row.map((value) => factor * value),
    ]),
  ]);
const files = {
  "first.csv": table(X, y, 100),
  "second.csv": table(unseen.X, unseen.y, 9000, 1000),
  "dose.csv": toCsv([["Barcode", "dose", ...names], ...X.map((row, at) => [100 + 7 * at, row[2] - row[5], ...row])]),
};
const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const asLine = (cells) => new RegExp(`^${cells.filter(Boolean).map(escaped).join(" +")}`, "m");

for (const [study, line] of Object.entries({
  plain: "first.csv --method auto-classifier,nearest-mean --metric roc-auc",
  grouped: "first.csv --group patient --folds 16 --method shrinkage-lda,svm",
  tuned: "first.csv --method normalize+mrmr+svm --set mrmr.count=3,6",
  "second-cohort": "first.csv --test second.csv --method defe",
  regression: "dose.csv --target dose --method auto-regressor,ridge",
})) {
  testInChromium(
    `a ${study} study says the same in the terminal, JSON, CSV and the report`,
    async () => {
      const folder = folderOf(files);
      const run = commandIn(folder);
      const { stdout, stderr } = run(`evaluate ${line}`);
      const json = JSON.parse(
        run(`evaluate ${line} --json --report r.html --importance i.csv --predictions p.csv`).stdout,
      );
      const [ranked, predicted] = ["i.csv", "p.csv"].map((name) => csvRows(readFileSync(join(folder, name), "utf8")));
      const { page } = await openReportFile(join(folder, "r.html"));

      const scores = (await cellsOf(page, "Scores")).slice(0, -1);
      for (const cells of scores) expect(stdout).toMatch(asLine(cells));
      const best = json.methods.find(({ name }) => name === json.best);
      const shown =
        study === "regression" ? best.pooled.score.toPrecision(3) : `${(100 * best.pooled.score).toFixed(1)}%`;
      expect([scores[1][0], scores[1][1].split(" ")[0]]).toEqual([json.best, shown]);
      expect(stdout).toContain(await page.locator(".verdict b").textContent());

      const [header, ...columns] = await cellsOf(page, `${study === "tuned" ? "Panel" : "Importance"} of ${json.best}`);
      const { top } = json.keyColumns;
      for (const [at, { name, weight, q, auc }] of top.entries()) {
        const cells = columns[at].filter((_, place) => header[place] !== "Stability");
        expect(stdout).toMatch(asLine(cells));
        expect(cells.slice(0, 2)).toEqual([name, weight.toPrecision(3)]);
        const own = Object.fromEntries(ranked[0].map((heading, place) => [heading, ranked[at + 1][place]]));
        expect([own.column, +own.weight, +own.q, own.auc && +own.auc]).toEqual([name, weight, q, auc]);
        if (auc !== undefined) expect(cells[3]).toBe(auc.toFixed(2));
      }
      expect(top.length).toBeGreaterThan(2);

      const warnings = [...stderr.matchAll(/^Warning: (.*)$/gm)].map(([, text]) => text);
      expect(warnings).toEqual([...json.leaks, ...json.notes]);
      expect(await page.locator("section:has(h2:text-is('Notes')) li, .caution li").allTextContents()).toEqual(
        warnings,
      );

      const own = predicted.slice(1).filter(([method]) => method === json.best);
      expect(predicted[0][2]).toBe("Barcode");
      expect(own.map(([, , id]) => id)).toEqual(json.design.testRows.flat().map((row) => json.data.ids[row]));
      const text = await page.locator("main").innerText();
      if (study === "grouped")
        expect([stdout, text]).toEqual(times(2, () => expect.stringContaining("leave-one-group-out")));
      if (study === "tuned")
        expect(text).toContain("normalize + mrmr + svm, with count chosen from 3 and 6 by inner folds");
      if (study !== "second-cohort") return;
      expect(warnings.join()).toContain("In the second cohort");
      expect(text).toContain(`48 training rows and ${unseen.y.length} in a second cohort`);
      expect(own.filter(([, , , label, prediction]) => label === prediction).length / own.length).toBe(
        best.pooled.score,
      );
    },
    120_000,
  );
}

test("a tie is named, and a warning that splits repeat comes once, in the command's terms", () => {
  const clear = blobs({ gap: 6 });
  const rows = (factor) =>
    toCsv([
      ["class", ...times(40, (at) => `c${at}`)],
      ...clear.X.map((row, at) => [`k${clear.y[at]}`, factor * row[0], ...row.slice(1)]),
    ]);
  const run = commandIn(folderOf({ "clear.csv": rows(1), "units.csv": rows(1000) }));
  expect(run("evaluate clear.csv --method svm,nearest-mean").stdout).toContain("svm and nearest-mean tie for first");
  expect(run("evaluate units.csv --method nearest-mean").stderr.match(/times as much.*/g)).toEqual([
    expect.stringContaining("use --method standardize+nearest-mean"),
  ]);
});

test.each([
  ["also the group", ["patient"], "--group patient", ["patient"]],
  ["two columns", ["Sample", "Patient ID"], "", ["Sample", "Patient ID"]],
  ["under another heading", ["Sample"], "", ["Vessel"]],
  ["a barcode", ["Barcode"], "", ["Barcode"]],
])("ids that are %s reach the predictions and a search under their own heading", (_, trained, flags, headings) => {
  const file = (own, rows, ids) =>
    toCsv([
      [...own, ...names, "class"],
      ...rows.map((row, at) => [...own.map((_, place) => ids[at] + 1000 * place), ...row, `k${y[at]}`]),
    ]);
  const ids = [7, 4, 12, 1, 9, 6];
  const run = commandIn(
    folderOf({
      "old.csv": file(
        trained,
        X,
        X.map((_, at) => 500 + ((at * 29) % 97)),
      ),
      "new.csv": file(headings, X.slice(0, 6), ids),
    }),
  );
  run(`fit old.csv ${flags} --method shrinkage-lda --out model.json`);
  const [header, ...rows] = csvRows(run("predict model.json new.csv").stdout);
  for (const [place, heading] of headings.entries())
    expect(rows.map((row) => +row[header.indexOf(heading)])).toEqual(ids.map((id) => id + 1000 * place));
  const found = csvRows(run("search model.json new.csv old.csv --count 2").stdout);
  expect([found.length, found[0][0], found[1][5]]).toEqual([13, `query ${header[0]}`, `k${y[0]}`]);
});
