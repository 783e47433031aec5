import { keptColumns } from "../../columns/column-map.js";
import { warnOfMixedUnits } from "../../columns/mixed-units.js";
import { centreColumns } from "../../columns/varying-columns.js";
import { centreAll } from "../../columns/weighting.js";
import { type Dense, pickRows, range, sum } from "../../data/dense.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { autoOr, checkOptions, integer, namedNumber, type Resolved, type Rules } from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { type Table, withColumns } from "../../data/table.js";
import { judge, nearestOf, uncalibrated } from "../../heads/fit-nearest.js";
import { genuineDistances } from "../../heads/rejection.js";
import { calibrationFolds, refitEachFold, refittedDistances } from "../../held-out/refit.js";
import { classMoments } from "../../kernels/algebra/columns.js";
import { eigen } from "../../kernels/algebra/eigen.js";
import { gram, multiply, transposed } from "../../kernels/algebra/product.js";
import { type Scaling, unbounded } from "../../kernels/panel.js";
import { rowSpace } from "../../linalg/principal-axes.js";
import { columnRange, coordinates, residuals, scaleEachRow, squaredLengths } from "../../linalg/rows.js";
import { finishFit } from "../../models/finish-fit.js";
import { componentsOf, requireRoom } from "../../models/limits.js";
import { requireClassCount, sameMeans } from "../../ridge/embedding.js";
import { DiscriminantModel } from "../discriminant/model.js";

/** The options of `DirectLDA`. */
export interface DirectLDAOptions {
  /** The features to keep. The default, "auto", keeps all that the class means span. */
  components?: "auto" | number;
}

type Settings = Required<DirectLDAOptions>;
/** What `DirectLDA` fits. */
export type DirectLDAModel<L extends Label = Label> = DiscriminantModel<L, Resolved<Settings>>;

/** No feature's within-class variance counts as less than this share of its between-class variance. */
const VARIANCE_FLOOR = 1e-6;

export const directLDARules: Rules<DirectLDAOptions> = { components: autoOr(integer(1)) };

/** Yu and Yang (2001): whitens range(S_b), diagonalises S_w there, and keeps the least within-class variance first. */
export class DirectLDA extends BaseEstimator<Settings> {
  constructor(options?: DirectLDAOptions) {
    super("direct-lda", {
      components: "auto",
      ...checkOptions("DirectLDA", options, directLDARules),
    });
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<DirectLDAModel<L>> {
    const training = await beginFit(X, y, run);
    return finishFit(training, await training.context.run(learn(training, this.options)));
  }
}

function* learn<L extends Label>(training: Training<L>, options: Settings): Steps<DirectLDAModel<L>> {
  const { classes, counts } = training.target;
  requireClassCount(counts.length);
  requireRoom(training.view, namedNumber(options.components), counts.length - 1, true);
  const columns = yield* centreColumns(training.view);
  yield* warnOfMixedUnits(training, columns, false);
  const table = withColumns(training, keptColumns(training.view, columns.kept));
  const all = yield* directAxes(table, columns.scaling);
  if (all === null) throw sameMeans();
  const components = componentsOf(
    options.components,
    all.means.columns,
    "the dimensions that the class means span are",
  );
  const leading = (matrix: Dense): Dense => columnRange(matrix, 0, Math.min(components, matrix.columns));

  // These features have no closed form for leaving a row out, so folds are fitted to calibrate on.
  const folds = calibrationFolds(table, DEFAULT_SEED) ?? calibrationFolds({ ...table, groupOf: null }, DEFAULT_SEED);
  const held =
    folds &&
    (yield* refitEachFold(folds, function* (train, test) {
      const scaling = yield* centreAll(train);
      const own = yield* directAxes(train, scaling);
      return (
        own && { rows: yield* multiply({ view: test, scaling }, leading(own.basis)), prototypes: leading(own.means) }
      );
    }));
  const calibration = held ? judge(held, { distance: "euclidean" }).calibration : uncalibrated("euclidean");
  const genuine =
    held && genuineDistances(yield* refittedDistances(held, "euclidean"), held.truth, counts, "euclidean");
  const head = nearestOf({ means: leading(all.means), counts }, calibration, genuine);
  const projection = { columns, basis: leading(all.basis), mix: null, offset: new Float64Array(components) };
  return new DiscriminantModel("direct-lda", factsOf(training, { components }), {
    projection,
    classes,
    counts,
    ...head,
  });
}

/** The basis (columns × features) and the class means (classes × features). Null if the class means coincide. */
function* directAxes(
  { view, target: { classOf, counts } }: Table,
  forNewRows: Scaling,
): Steps<{ basis: Dense; means: Dense } | null> {
  const scaling = unbounded(forNewRows);
  const moments = yield* classMoments(view, classOf, counts, scaling);
  const weighted = scaleEachRow(moments.means, (index) => Math.sqrt(counts[index] / view.rows));
  const meanVariance = sum(moments.squares) / view.rows / view.columns;
  const between = yield* rowSpace(weighted, Math.max(meanVariance, sum(squaredLengths(weighted))));
  const rank = between.eigenvalues.length;
  if (rank === 0) return null;

  const whitener = scaleEachRow(between.axes, (axis) => 1 / Math.sqrt(between.eigenvalues[axis]));
  const rows = yield* multiply({ view, scaling }, transposed(whitener));
  const centres = yield* coordinates(moments.means, whitener);
  const { values, vectors } = yield* eigen(yield* gram(transposed(residuals(rows, classOf, centres))));
  const order = range(rank).reverse();
  const rotation = scaleEachRow(
    pickRows(vectors, order),
    (at) => 1 / Math.sqrt(Math.max(values[order[at]] / view.rows, VARIANCE_FLOOR)),
  );
  return {
    basis: yield* multiply(transposed(whitener), transposed(rotation)),
    means: yield* coordinates(centres, rotation),
  };
}
