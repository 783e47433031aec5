// npx tsx bench/selection-accuracy.ts DIR: test accuracy of DEFE on ten selected columns, over the first five splits.
import { DEFE, ForwardSelection, MRMR, Pipeline } from "../src/index.js";
import { markdownTable, mean, percent, testAccuracies } from "./experiments/report.js";
import { readSuite } from "./tables.js";

const folder = process.argv[2];
if (folder === undefined) throw new Error("Name the folder of the data sets: npx tsx bench/selection-accuracy.ts DIR");
const KINDS = {
  "8 of genes": ["cervical", "colon", "gravier", "khan", "prostate", "sorlie", "tox171", "west"],
  "5 of spectra": ["beef", "coffee", "ham", "milk", "strawberry"],
  "isolet and mfeat": ["isolet", "mfeat"],
};
const SELECTORS = {
  ForwardSelection: new ForwardSelection({ count: 10 }),
  MRMR: new MRMR({ count: 10 }),
  jmi: new MRMR({ count: 10, criterion: "jmi" }),
  cmim: new MRMR({ count: 10, criterion: "cmim" }),
};

/** For each kind, one row a table and one column a selector. */
const scores: Record<string, number[][]> = {};
for (const [kind, names] of Object.entries(KINDS)) {
  scores[kind] = [];
  for (const { splits } of readSuite(folder, names)) {
    const row = [];
    for (const selector of Object.values(SELECTORS)) {
      row.push(mean(await testAccuracies(new Pipeline([selector, new DEFE()]), splits)));
    }
    scores[kind].push(row);
  }
}
scores["all 15"] = Object.values(scores).flat();
const means = (rows: number[][]): string[] => rows[0].map((_, at) => percent(mean(rows.map((row) => row[at]))));
const lines = Object.entries(scores).map(([kind, rows]) => [kind, ...means(rows)]);
console.log(markdownTable(["Tables", ...Object.keys(SELECTORS)], lines));
