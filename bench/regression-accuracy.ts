import {
  AutoRegressor,
  BandSelection,
  type Estimator,
  Pipeline,
  PLS,
  type Regressor,
  Ridge,
  rmse,
} from "../src/index.js";
import { markdownTable, mean, percent } from "./experiments/report.js";
import type { SuiteTable } from "./tables.js";

const ESTIMATORS: Record<string, Estimator<Regressor>> = {
  AutoRegressor: new AutoRegressor(),
  PLS: new PLS(),
  Ridge: new Ridge(),
  "Bands, then Ridge": new Pipeline([new BandSelection(), new Ridge()]),
};

/** The root mean square of the splits' test errors, and the share of test rows that the 90% intervals hold. */
export async function measure(
  estimator: Estimator<Regressor>,
  { splits, imageSize }: Pick<SuiteTable, "splits" | "imageSize">,
) {
  const [squares, held]: number[][] = [[], []];
  for (const { train, test } of splits) {
    const model = await estimator.fit(train.X, train.y, { groups: train.groups, imageSize });
    squares.push(rmse(test.y, model.predict(test.X)) ** 2);
    held.push(
      ...model.predictInterval(test.X).map(({ low, high }, row) => Number(low <= test.y[row] && test.y[row] <= high)),
    );
  }
  return { error: Math.sqrt(mean(squares)), coverage: mean(held) };
}

/** Each method's error as a multiple of the expert's, by table, and the geometric means of those. */
export async function printRegressionErrors(tables: Iterable<SuiteTable>): Promise<void> {
  const results: { name: string; kind: string; ratios: number[]; coverage: number }[] = [];
  for (const table of tables) {
    const found = [];
    for (const estimator of Object.values(ESTIMATORS)) found.push(await measure(estimator, table));
    results.push({
      name: table.name,
      kind: table.kind,
      ratios: found.map(({ error }) => error / table.expert),
      coverage: found[0].coverage,
    });
    if (table.published) {
      const { error } = await measure(ESTIMATORS.AutoRegressor, { splits: [table.published] });
      console.log(`AutoRegressor's RMSE on the published split of ${table.name}: ${error.toPrecision(3)}`);
    }
  }
  const means = [...new Set(results.map(({ kind }) => kind)), "all"].map((kind) => {
    const own = results.filter((result) => kind === "all" || result.kind === kind);
    const ratios = own[0].ratios.map((_, at) => Math.exp(mean(own.map((result) => Math.log(result.ratios[at])))));
    return { name: `mean of ${own.length}`, kind, ratios, coverage: mean(own.map(({ coverage }) => coverage)) };
  });
  const lines = [...results, ...means].map(({ name, kind, ratios, coverage }) => [
    name,
    kind,
    ...ratios.map((ratio) => ratio.toFixed(2)),
    percent(coverage),
  ]);
  console.log(
    markdownTable(["Table", "Kind", ...Object.keys(ESTIMATORS), "AutoRegressor's 90% intervals hold"], lines),
  );
}
