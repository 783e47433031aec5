import { fromMatrix } from "../data/dense.js";
import { brierScores, prototypeDistances } from "../kernels/prototypes/distances.js";
import { brierScore, distances } from "../reference/nearest-mean.js";
import { F64_TOLERANCE, type KernelCheck, randomMatrix, relativeError } from "./check.js";

export const prototypeChecks: readonly KernelCheck[] = [
  ...(["euclidean", "cosine"] as const).map(
    (distance): KernelCheck => ({
      name: `nearest mean, ${distance}`,
      tolerance: F64_TOLERANCE,
      error: ({ dense, matrix, random }) => {
        const means = randomMatrix(1 + random.below(9), dense.columns, random);
        return relativeError(
          prototypeDistances(dense, fromMatrix(means), distance),
          distances(matrix, means, distance),
        );
      },
    }),
  ),
  {
    name: "Brier scores",
    tolerance: F64_TOLERANCE,
    error: ({ dense, matrix, random }) => {
      const classOf = new Int32Array(dense.rows).map(() => random.below(dense.columns));
      const expected = Array.from({ length: 11 }, (_, t) => brierScore(matrix, classOf, 0.25 * 2 ** t));
      return relativeError(brierScores(dense, classOf, 0.25, 11), expected);
    },
  },
];
