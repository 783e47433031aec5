// Test accuracy of a few features, and after adding classes, on the tables' own splits.
import { accuracy, BEFE, DEFE } from "../../src/index.js";
import { type Rows, readTable } from "../tables.js";
import { markdownTable, mean, percent, testAccuracies } from "./report.js";

/** One row a table, one column a way to score it, and the columns' means. */
async function print(
  names: string[],
  columns: Record<string, (name: string) => Promise<number> | number>,
): Promise<void> {
  const scores: number[][] = names.map(() => []);
  for (const [row, name] of names.entries())
    for (const score of Object.values(columns)) scores[row].push(await score(name));
  const means = scores[0].map((_, column) => mean(scores.map((row) => row[column])));
  const rows = [...scores, means].map((row, at) => [names[at] ?? "mean", ...row.map(percent)]);
  console.log(markdownTable(["Table", ...Object.keys(columns)], rows));
}

export async function features(folder: string): Promise<void> {
  const scoreOf = (estimator: DEFE | BEFE) => async (name: string) =>
    mean(await testAccuracies(estimator, readTable(folder, name).splits));

  await print(["orl", "yale", "coil20", "isolet"], {
    "first 2 axes": scoreOf(new DEFE({ components: 2, evolve: false })),
    "2 evolved": scoreOf(new DEFE({ components: 2 })),
    "first 5 axes": scoreOf(new DEFE({ components: 5, evolve: false })),
    "5 evolved": scoreOf(new DEFE({ components: 5 })),
  });
  const enrolled = (estimator: DEFE | BEFE) => async (name: string) => {
    const people = ({ X, y }: Rows, first: boolean) =>
      [X.filter((_, row) => y[row] < 30 === first), y.filter((label) => label < 30 === first)] as const;
    const scores = [];
    for (const { train, test } of readTable(folder, name).splits) {
      const model = await estimator.fit(...people(train, true));
      scores.push(accuracy(test.y, model.withClasses(...people(train, false)).predict(test.X)));
    }
    return mean(scores);
  };
  await print(["orl"], {
    "DEFE, 10 of 40 added": enrolled(new DEFE()),
    "BEFE, 10 of 40 added": enrolled(new BEFE()),
  });
}
