import { accuracy, type Classifier, type Estimator } from "../src/index.js";
import { mean } from "./experiments/report.js";
import type { SuiteTable } from "./tables.js";

/** Over a table's splits. The fit is told the size of pictures, or the channels of series. */
export async function meanAccuracy(
  estimator: Estimator<Classifier>,
  { splits, imageSize, channels }: SuiteTable,
): Promise<number> {
  const scores = [];
  for (const { train, test } of splits) {
    const model = await estimator.fit(train.X, train.y, { imageSize, series: channels ? { channels } : undefined });
    scores.push(accuracy(test.y, model.predict(test.X)));
  }
  return mean(scores);
}
