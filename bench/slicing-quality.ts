// npx tsx bench/slicing-quality.ts DIR: mean average precision and mean φ, with naive Bayes, over the first three splits.
import { meanAndDeviation } from "../src/evaluation/significance.js";
import { averagePrecision, NaiveBayes, SliceAggregate } from "../src/index.js";
import { readTable } from "./tables.js";

const TABLES = ["mfeat", "coil20", "isolet", "corel1k"];
const METHODS = {
  "all columns": new NaiveBayes(),
  "random slices": new SliceAggregate({ slicing: "random" }),
  "paper: AO, AP": new SliceAggregate({ preset: "paper" }),
  "paper: AO, PEA": new SliceAggregate({ preset: "paper", aggregation: "pareto" }),
  "paper: POS, AP": new SliceAggregate({ preset: "paper", slicing: "pareto" }),
  "tuned: POS, AP": new SliceAggregate({ slicing: "pareto" }),
  default: new SliceAggregate(),
};

const mean = (values: readonly number[]): number => meanAndDeviation(values).mean;
const tables = TABLES.map((name) => readTable(process.argv[2], name).splits.slice(0, 3));
console.log(`| Mean average precision (mean φ) | ${TABLES.join(" | ")} |\n|---|${"---|".repeat(TABLES.length)}`);
for (const [name, estimator] of Object.entries(METHODS)) {
  const cells = [];
  for (const splits of tables) {
    const [precision, quality]: number[][] = [[], []];
    for (const { train, test } of splits) {
      const model = await estimator.fit(train.X, train.y);
      precision.push(averagePrecision(test.y, model.predictProba(test.X), { classes: model.classes }));
      if ("quality" in model) quality.push(mean(model.quality));
    }
    cells.push(mean(precision).toFixed(4) + (quality.length > 0 ? ` (${mean(quality).toFixed(2)})` : ""));
  }
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
