import { fromMatrix, range } from "../data/dense.js";
import { countClasses } from "../data/labels.js";
import { finish } from "../data/steps.js";
import { View } from "../data/view.js";
import { withForwardTable } from "../kernels/selection/forward-table.js";
import { RIDGE } from "../kernels/selection/pivoted-cholesky.js";
import { recutColumns } from "../kernels/selection/winsorize.js";
import { addColumns } from "../methods/selection/add-columns.js";
import { winsorizedVersions } from "../reference/discretize.js";
import { panelDistances, separation } from "../reference/selection.js";
import {
  checksOf,
  F64_TOLERANCE,
  type KernelCheck,
  randomClasses,
  randomMatrix,
  relativeError,
  type Sample,
} from "./check.js";

/** Each pick must part the classes as well as any column could, and the panel must know its distances. */
function forwardError({ matrix, random }: Sample): number {
  // Noise keeps two columns from being copies, which the search holds back.
  const X = randomMatrix(matrix.rows + 4, Math.min(matrix.columns, 13), random).mul(0.1);
  X.apply((i, j) => X.set(i, j, X.get(i, j) + matrix.get(i % matrix.rows, j)));
  const classes = 2 + random.below(4);
  const classOf = randomClasses(X.rows, classes, random);
  const sample = { rows: Array.from(range(X.rows)), classOf, counts: countClasses(classOf, classes) };
  const [shrinkage, count] = [0.05 + 0.95 * random.fraction(), Math.min(X.columns, 6)];
  const asItIs = { rootFrom: null, centre: new Float64Array(X.columns), factor: new Float64Array(X.columns).fill(1) };
  const { selected, scores, distances } = finish(
    withForwardTable(View.of(fromMatrix(X)), asItIs, (table) =>
      table.withSample(sample, function* (covariance) {
        const panel = yield* addColumns(covariance, shrinkage, count);
        return { ...panel, distances: panel.cholesky.distances(sample.rows) };
      }),
    ),
  );
  const distancesOn = panelDistances(X, Array.from(classOf), shrinkage, RIDGE);
  const best = selected.map((_, done) => {
    const before = selected.slice(0, done);
    const open = Array.from(range(X.columns)).filter((column) => !before.includes(column));
    return Math.max(...open.map((column) => separation(distancesOn([...before, column]))));
  });
  return Math.max(relativeError(scores, best, 1), relativeError(distances, distancesOn(selected, X)));
}

function winsorizingError({ matrix, random }: Sample): number {
  const X = matrix.clone();
  for (let wild = 0; wild < X.columns; wild++) {
    X.set(random.below(X.rows), random.below(X.columns), 100 * (random.fraction() - 0.5));
  }
  const columns = Array.from(range(X.columns));
  const found = recutColumns(View.of(fromMatrix(X)), false, 3).values.flatMap((values) => [...values]);
  return relativeError(
    found,
    columns.flatMap((j) => winsorizedVersions(X.getColumn(j)).flat()),
    1,
  );
}

export const selectionChecks: readonly KernelCheck[] = checksOf(
  { "forward selection": forwardError, winsorizing: winsorizingError },
  F64_TOLERANCE,
);
