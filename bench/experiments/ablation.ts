import { accuracy, BEFE, DEFE } from "../../src/index.js";
import type { Table } from "../tables.js";
import { markdownTable, mean, percent } from "./report.js";

const VARIANTS = {
  "No scaling, no search": new DEFE({ scaling: "none", evolve: false }),
  "No search": new DEFE({ evolve: false }),
  "Search (DEFE)": new DEFE(),
  "Search and bagging (BEFE)": new BEFE(),
};

/** What each part of the tuned preset adds. */
export async function ablation(sets: Record<string, Table["splits"]>): Promise<string> {
  const rows = [];
  const totals = Object.keys(VARIANTS).map((): number[] => []);
  for (const [name, splits] of Object.entries(sets)) {
    const cells = [];
    for (const [at, estimator] of Object.values(VARIANTS).entries()) {
      const [scores, features]: number[][] = [[], []];
      for (const { train, test } of splits) {
        const model = await estimator.fit(train.X, train.y);
        scores.push(accuracy(test.y, model.predict(test.X)));
        features.push(model.options.components);
      }
      totals[at].push(mean(scores));
      cells.push(`${percent(mean(scores))} (${Number(mean(features).toFixed(1))})`);
    }
    rows.push([name, ...cells]);
  }
  return `## The tuned preset, part by part

Mean test accuracy in % over all splits, with the mean number of features in brackets (for BEFE, of its largest member).

${markdownTable(["Table", ...Object.keys(VARIANTS)], [...rows, ["mean", ...totals.map((scores) => percent(mean(scores)))]])}`;
}
