import { keptColumns } from "../../columns/column-map.js";
import { argmax, asRow, type Dense, dot, pickValues, range, stack, sum, transpose } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import { RegressionEstimator } from "../../data/estimator.js";
import { beginRegression, type FitInput, factsOf } from "../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../data/interfaces.js";
import type { Measured } from "../../data/measured.js";
import { autoOr, checkOptions, integer, namedNumber, type Resolved, type Rules } from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import type { Steps } from "../../data/steps.js";
import { fitIntervals } from "../../heads/interval.js";
import { regressionFolds } from "../../held-out/folds.js";
import { inRowOrder } from "../../held-out/regression-errors.js";
import { multiply } from "../../kernels/algebra/product.js";
import { unbounded } from "../../kernels/panel.js";
import { finishFit } from "../../models/finish-fit.js";
import { requireComponents, requireRoom } from "../../models/limits.js";
import { addComponent, Components } from "./components.js";
import { ComponentModel, type LinearParts } from "./model.js";
import { CHEAP_FOLDS, plainColumns } from "./ridge.js";

/** The options of `PLS`. */
export interface PLSOptions {
  /** The default, "auto", takes the number, up to 30, with the least error in inner folds. */
  components?: "auto" | number;
}

type Settings = Required<PLSOptions>;

/** What `PLS` fits. */
export type PLSModel = ComponentModel<Resolved<Settings>>;

const MOST_AUTO_COMPONENTS = 30;

export const plsRules: Rules<PLSOptions> = { components: autoOr(integer(1, 1000)) };

/**
 * Partial least squares regression on the centred columns. As a step of a pipeline it gives its components' scores. It
 * is scikit-learn's PLSRegression with scale=False.
 */
export class PLS extends RegressionEstimator<Settings> {
  constructor(options?: PLSOptions) {
    super("pls", { components: "auto", ...checkOptions("PLS", options, plsRules) });
  }

  /** Learns to predict y, which holds a finite number for each row. */
  async fit(X: Data, y: Labels<number>, run?: RunOptions): Promise<PLSModel> {
    const training = await beginRegression(X, y, run);
    const named = namedNumber(this.options.components);
    requireRoom(training.view, named, MOST_AUTO_COMPONENTS, false);
    const { rotations, ...parts } = await training.context.run(learn(training, named));
    return finishFit(
      training,
      new ComponentModel(factsOf(training, { components: rotations.columns }), parts, rotations),
    );
  }
}

function* learn(training: FitInput<Measured>, named: number | null): Steps<LinearParts & { rotations: Dense }> {
  const { values } = training.target;
  const columns = yield* plainColumns(training);
  const rows = { view: keptColumns(training.view, columns.kept), scaling: unbounded(columns.scaling) };
  const folds = regressionFolds(training, { seed: DEFAULT_SEED, count: CHEAP_FOLDS });
  const whole = new Components(values, range(values.length));
  const inner = folds.folds.map((fold) => new Components(values, fold.rows));
  const errors: Float64Array[] = [];
  while (errors.length < (named ?? MOST_AUTO_COMPONENTS)) {
    yield* addComponent(rows, [whole, ...inner]);
    if (whole.loadings.length === errors.length) break;
    errors.push(
      inRowOrder(
        folds,
        inner.map(({ residuals }, at) => pickValues(residuals, folds.folds[at].test)),
      ),
    );
  }
  if (errors.length === 0) {
    throw new EvofeatError(
      "INVALID_DATA",
      "No column of X varies with y, so PLS finds no component. Check that their rows match.",
    );
  }
  if (named !== null) requireComponents(named, errors.length, "the components that the training rows have are");
  const count = named ?? 1 + argmax(errors.map((own) => -dot(own, own)));
  const rotations = stack(whole.rotations.slice(0, count).map(asRow));
  const linear = (yield* multiply(asRow(Float64Array.from(whole.loadings.slice(0, count))), rotations)).values;
  return {
    columns,
    weights: { linear, intercept: sum(values) / values.length },
    head: fitIntervals(errors[count - 1], training.target),
    rotations: transpose(rotations),
  };
}
