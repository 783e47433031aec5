import { boundingLowVarianceOnly } from "../../columns/bounds.js";
import { type ColumnMap, keptColumns } from "../../columns/column-map.js";
import { warnOfMixedUnits } from "../../columns/mixed-units.js";
import { centreColumns } from "../../columns/varying-columns.js";
import { distinctMeasurements } from "../../data/copies.js";
import { RegressionEstimator } from "../../data/estimator.js";
import { beginRegression, type FitInput, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import type { Measured } from "../../data/measured.js";
import { autoOr, between, checkOptions, namedNumber, oneOf, type Resolved, type Rules } from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { fitIntervals } from "../../heads/interval.js";
import { regressionFolds } from "../../held-out/folds.js";
import { canLeaveOut, closedFormErrors } from "../../held-out/regression-errors.js";
import { unbounded } from "../../kernels/panel.js";
import { requireSide } from "../../linalg/principal-axes.js";
import { finishFit } from "../../models/finish-fit.js";
import { KERNELS, type KernelName } from "../../ridge/embedding.js";
import { ridgeWeights, type Weighed } from "../../ridge/ridge-weights.js";
import { LinearModel, type LinearParts } from "./model.js";

/** The options of `Ridge`. */
export interface RidgeOptions {
  /**
   * What the sum of the squared weights costs, beside the sum of the squared errors: scikit-learn's alpha. The default,
   * "auto", has the greatest marginal likelihood.
   */
  penalty?: "auto" | number;
  /** "rbf" lets the fit bend, and has no `importance()`. Default "linear". */
  kernel?: KernelName;
}

type Settings = Required<RidgeOptions>;

/** What `Ridge` fits. */
export type RidgeModel = LinearModel<Resolved<Settings>>;

/** This many held-out errors settle an interval. */
const MOST_HELD_OUT = 1000;
/** Held-out errors set the width of an interval. Where more folds cost little, each should have nearly all the rows. */
export const CHEAP_FOLDS = 10;
/** The width of the RBF kernel function, as a multiple of the rows' median squared distance. */
export const USUAL_WIDTH = 2;

export const ridgeRules: Rules<RidgeOptions> = {
  penalty: autoOr(between(0, Number.MAX_VALUE)),
  kernel: oneOf(...KERNELS),
};

/** Ridge regression on the centred columns, in their own units. */
export class Ridge extends RegressionEstimator<Settings> {
  constructor(options?: RidgeOptions) {
    super("ridge", { penalty: "auto", kernel: "linear", ...checkOptions("Ridge", options, ridgeRules) });
  }

  /** Learns to predict y, which holds a finite number for each row. */
  async fit(X: Data, y: Labels<number>, run?: RunOptions): Promise<RidgeModel> {
    const training = await beginRegression(X, y, run);
    requireSide(training.view);
    const { penalty, ...parts } = await training.context.run(learn(training, this.options));
    return finishFit(training, new LinearModel(this.method, factsOf(training, { ...this.options, penalty }), parts));
  }
}

/** The columns of a plain regression: centred, and free to leave their training ranges, since a line extrapolates. */
export function* plainColumns(training: FitInput<Measured>): Steps<ColumnMap> {
  const columns = yield* centreColumns(training.view);
  yield* warnOfMixedUnits(training, columns, true);
  return { ...columns, scaling: boundingLowVarianceOnly(columns.scaling) };
}

function* learn(training: FitInput<Measured>, { penalty, kernel }: Settings): Steps<LinearParts & { penalty: number }> {
  const columns = yield* plainColumns(training);
  const settings = { penalty: namedNumber(penalty), width: kernel === "rbf" ? USUAL_WIDTH : null };
  const fitOn = (table: Table<Measured>): Steps<Weighed> => {
    const rows = { view: keptColumns(table.view, columns.kept), scaling: unbounded(columns.scaling) };
    return ridgeWeights(rows, table.target.values, { ...settings, distinct: distinctMeasurements(table) });
  };
  const fit = yield* fitOn(training);
  const folds = regressionFolds(training, { seed: DEFAULT_SEED, count: CHEAP_FOLDS, mostRows: MOST_HELD_OUT });
  const isOfTable = canLeaveOut(training, folds);
  const errors = yield* closedFormErrors(isOfTable ? fit : yield* fitOn(folds.sample), folds, isOfTable);
  return {
    columns,
    weights: fit.weights,
    head: fitIntervals(errors, training.target),
    penalty: penalty === "auto" ? fit.penalty : penalty,
  };
}
