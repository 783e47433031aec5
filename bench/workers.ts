import { availableParallelism } from "node:os";
import { AutoClassifier, BEFE, crossValidate, DEFE, type RunOptions, stratifiedFolds } from "../src/index.js";
import { createWorkers } from "../src/workers/index.js";
import { blobs } from "../test/support/blobs.js";
import { race, type Suite } from "./race.js";
import { type Rows, readTable } from "./tables.js";

/** Two workers beside one thread. The answers must agree to the last bit. */
export const workersSuite: Suite = async (folder) => {
  if (availableParallelism() < 2) return console.log("\nSkipping workers: this machine has one core.");
  const whole = folder === undefined ? null : readTable(folder, "orl");
  const random = (rows: number): Rows => {
    const { X, y } = blobs({ rows, columns: 10_304, classes: 40 });
    return { X: X.map((row) => Float64Array.from(row)), y };
  };
  // The share of a fit that cannot be spread changes with the rows, so both sizes are shown.
  await raceOn(whole?.splits[0].train ?? random(200));
  await raceOn(whole ?? random(400));
};

async function raceOn({ X, y }: Rows): Promise<void> {
  const splits = stratifiedFolds(y, { folds: 10 });
  const bagging = (estimator: BEFE) => async (run: RunOptions) =>
    (await estimator.fit(X, y, run)).predictProba(X.slice(0, 4)).to1DArray();
  const works: Record<string, (run: RunOptions) => Promise<number[]>> = {
    AutoClassifier: async (run) => {
      const model = await new AutoClassifier().fit(X, y, { ...run, imageSize: { width: 92, height: 112 } });
      return model.predictProba(X.slice(0, 4)).to1DArray();
    },
    "BEFE, 8 replicates, paper preset": bagging(new BEFE({ preset: "paper", replicates: 8 })),
    "BEFE, 8 replicates, tuned preset": bagging(new BEFE({ replicates: 8 })),
    "10-fold cross-validation of DEFE": async (run) =>
      (await crossValidate(new DEFE(), X, y, { splits, ...run })).probabilities?.to1DArray() ?? [],
  };
  for (const [name, work] of Object.entries(works)) {
    // A new pool each time, so that the first run includes starting it.
    const workers = createWorkers(2);
    await race({
      name: `${name}, ${X.length}×${X[0].length}`,
      contenders: [
        { name: "two workers", run: async () => ({ answer: await work({ workers }) }) },
        { name: "one thread", run: async () => ({ answer: await work({}) }) },
      ],
      tolerance: 0,
      rounds: 7,
    });
    await workers.close();
  }
}
