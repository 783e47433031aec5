import { type Dense, pickRows, range, sum, zeros } from "../core/dense.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import type { Rules } from "../core/options.js";
import { autoOr, checkOptions, integer } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { requireClassCount, sameMeans } from "../discriminant/embedding.js";
import { headFor } from "../discriminant/head.js";
import { nearestMeanTemperature } from "../discriminant/nearest-mean-temperature.js";
import { classMoments } from "../kernels/columns.js";
import { eigen } from "../kernels/eigen.js";
import { gram, multiply, transposed } from "../kernels/product.js";
import { rowSpace } from "../linalg/principal-axes.js";
import { coordinates, residuals, scaleEachRow, squaredLengths } from "../linalg/rows.js";
import { keptColumns } from "../models/column-map.js";
import { DiscriminantModel } from "../models/discriminant-model.js";
import { finishFit } from "../preprocess/finish-fit.js";
import { centreColumns } from "../preprocess/varying-columns.js";
import type { Resolved } from "./options.js";
import { planComponents } from "./plan.js";

export interface DirectLDAOptions {
  /** "auto" keeps all that the class means span. */
  components?: "auto" | number;
}

type Settings = Required<DirectLDAOptions>;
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

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<DirectLDAModel<L>> {
    const training = await beginFit(X, y, run);
    return finishFit(training, await training.context.run(learn(training, this.options)));
  }
}

function* learn<L extends Label>(training: Training<L>, options: Settings): Steps<DirectLDAModel<L>> {
  const { classes, classOf, counts } = training;
  requireClassCount(counts.length);
  const columns = yield* centreColumns(training.view);
  const view = keptColumns(training.view, columns.kept);
  const moments = yield* classMoments(view, classOf, counts, columns.scaling);
  const weighted = scaleEachRow(moments.means, (index) => Math.sqrt(counts[index] / view.rows));
  const meanVariance = sum(moments.squares) / view.rows / view.columns;
  const between = yield* rowSpace(weighted, Math.max(meanVariance, sum(squaredLengths(weighted))));
  const rank = between.eigenvalues.length;
  if (rank === 0) throw sameMeans();
  const components = planComponents(options.components, rank, "the dimensions that the class means span are");

  const whitener = scaleEachRow(between.axes, (axis) => 1 / Math.sqrt(between.eigenvalues[axis]));
  const rows = yield* multiply({ view, scaling: columns.scaling }, transposed(whitener));
  const centres = yield* coordinates(moments.means, whitener);
  const { values, vectors } = yield* eigen(yield* gram(transposed(residuals(rows, classOf, centres))));
  const order = range(components).map((at) => rank - 1 - at);
  const rotation: Dense = scaleEachRow(
    pickRows(vectors, order),
    (at) => 1 / Math.sqrt(Math.max(values[order[at]] / view.rows, VARIANCE_FLOOR)),
  );

  const means = yield* coordinates(centres, rotation);
  // These features have no closed form for leaving a row out, so nearest mean on the columns stands in.
  const inverseTemperature = yield* nearestMeanTemperature(view, columns.scaling, training, moments.means);
  const basis = yield* multiply(transposed(whitener), transposed(rotation));
  const projection = { columns, basis, mix: null, offset: zeros(1, components).values };
  const head = headFor(means, "euclidean", { inverseTemperature, offsets: null, rejection: null });
  return new DiscriminantModel("direct-lda", factsOf(training, { components }), {
    projection,
    classes,
    counts,
    ...head,
  });
}
