import { fromMatrix } from "../data/dense.js";
import { prototypeDistances } from "../kernels/prototypes/distances.js";
import { withHeadLoss } from "../kernels/prototypes/head.js";
import { headTotals } from "../reference/head.js";
import { distances } from "../reference/nearest-mean.js";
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
    name: "loss of a head",
    tolerance: F64_TOLERANCE,
    error: ({ dense, matrix, random }) => {
      const truth = new Int32Array(dense.rows).map(() => random.below(dense.columns));
      const draw = (most: number): Float64Array =>
        new Float64Array(dense.columns).map(() => most * (1 - random.fraction()));
      const [noise, logPriors, floors] = [draw(2), draw(5), draw(0.01)];
      const [beta, a] = [2 ** (10 * random.fraction() - 2), 3 * random.fraction()];
      const plain = { scores: matrix, truth, noise: [...noise], logPriors: [...logPriors], floors: [...floors] };
      const found = withHeadLoss({ scores: dense, truth, noise, logPriors, floors }, (loss) => loss(beta, a).slice());
      return relativeError(found, headTotals(plain, beta, a), 1);
    },
  },
];
