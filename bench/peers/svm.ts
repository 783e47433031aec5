import { argmax } from "../../src/data/dense.js";
import { accuracy, pairFeatures, SVM } from "../../src/index.js";
import { foldCountFor } from "../../src/methods/svm/train.js";
import { type Contender, race, type Suite } from "../race.js";
import { type Rows, readTable } from "../tables.js";
import { withPeer } from "./peer.js";

const LEAST_AGREEMENT = 0.98;
const TABLES = ["colon", "prostate", "tox171", "ar10", "mfeat", "corel1k"];

/** Retrieval pairs of every sixth descriptor: a tall table of overlapping, unequal classes. */
function pairsOf({ train, test }: { train: Rows; test: Rows }): { train: Rows; test: Rows } {
  const pair = ({ X, y }: Rows): Rows => {
    const pairs = pairFeatures(X, train.X, { queryLabels: y, galleryLabels: train.y, perQuery: 4 });
    const rows = pairs.X.to2DArray().map((row) => Float64Array.from(row).filter((_, column) => column % 6 === 0));
    return { X: rows, y: pairs.y.map(Number) };
  };
  return { train: pair(train), test: pair(test) };
}

/**
 * The SVM beside scikit-learn's SVC with the same kernel, C, scaling and tolerance, on each table's first split.
 * The times include the folds for the probabilities, which evofeat solves to ten times the tolerance and SVC in full.
 */
export const svmSuite: Suite = async (folder) => {
  if (folder === undefined) return console.log("\nSkipping the SVM: it needs the folder of data sets.");
  const cases = TABLES.map((name) => ({ name, ...readTable(folder, name).splits[0], isBalanced: false }));
  cases.push({ name: "corel1k pairs", ...pairsOf(cases[cases.length - 1]), isBalanced: true });

  await withPeer("svm.py", async (peer) => {
    for (const { name, train, test, isBalanced } of cases) {
      for (const kernel of ["linear", "rbf"] as const) {
        const estimator = new SVM({ kernel, classWeight: isBalanced ? "balanced" : "none" });
        const { tolerance } = (await estimator.fit(train.X, train.y)).options;
        const settings = [[tolerance, foldCountFor(train.y.length), Number(isBalanced)]];
        const theirs = peer("scikit-learn SVC", kernel, { X: train.X, y: [train.y], test: test.X, settings });
        if (theirs === undefined) return;
        const ours: Contender = {
          name: "evofeat",
          async run() {
            const start = performance.now();
            const model = await estimator.fit(train.X, train.y);
            const milliseconds = performance.now() - start;
            // `predict` goes by the head's probabilities, where SVC goes by the largest decision.
            const decisions = model.decisions(test.X).to2DArray();
            return { milliseconds, answer: decisions.map((row) => model.classes[argmax(row)]) };
          },
        };
        // The race's own comparison is of the largest difference, and a few labels may differ here.
        const answers: ArrayLike<number>[] = [];
        const contenders = [ours, theirs].map(({ name, run }, at) => ({
          name,
          async run() {
            const { answer, milliseconds } = await run();
            answers[at] = answer;
            return { answer: [Number(accuracy(answers[0], answer) >= LEAST_AGREEMENT)], milliseconds };
          },
        }));
        const title = `SVM fit with probabilities, ${kernel}, ${name}, ${train.X.length}×${train.X[0].length}`;
        await race({ name: title, contenders, tolerance: 0, rounds: 3 });
        console.log(
          `  ${(100 * accuracy(answers[0], answers[1])).toFixed(1)}% of ${test.y.length} test decisions agree`,
        );
      }
    }
  });
};
