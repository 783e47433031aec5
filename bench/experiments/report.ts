import { sum } from "../../src/data/dense.js";
import { accuracy, type Classifier, type Estimator } from "../../src/index.js";
import type { Table } from "../tables.js";

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function percent(share: number): string {
  return (100 * share).toFixed(1);
}

export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return `${[header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`;
}

export async function testAccuracies(estimator: Estimator<Classifier>, splits: Table["splits"]): Promise<number[]> {
  const scores = [];
  for (const { train, test } of splits)
    scores.push(accuracy(test.y, (await estimator.fit(train.X, train.y)).predict(test.X)));
  return scores;
}
