import { keptColumns } from "../../columns/column-map.js";
import { warnOfMixedUnits } from "../../columns/mixed-units.js";
import { centreColumns } from "../../columns/varying-columns.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf, type Training } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { checkOptions } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import { headFor } from "../../heads/head.js";
import { classMoments } from "../../kernels/algebra/columns.js";
import { unbounded } from "../../kernels/panel.js";
import { finishFit } from "../../models/finish-fit.js";
import { calibrateNearestMean } from "./calibrate-nearest-mean.js";
import type { NearestMeanOptions, NearestMeanParts } from "./nearest-mean-model.js";
import { NearestMeanModel } from "./nearest-mean-model.js";

/** Gives each row the class whose mean is nearest. */
export class NearestMean extends BaseEstimator<NearestMeanOptions> {
  constructor(options?: NearestMeanOptions) {
    super("nearest-mean", checkOptions("NearestMean", options, {}) as NearestMeanOptions);
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<NearestMeanModel<L>> {
    const training = await beginFit(X, y, run);
    const parts = await training.context.run(learn(training));
    return finishFit(training, new NearestMeanModel(factsOf(training, this.options), parts));
  }
}

function* learn<L extends Label>(training: Training<L>): Steps<NearestMeanParts<L>> {
  const { view, classes, classOf, counts } = training;
  const columns = yield* centreColumns(view);
  const varying = keptColumns(view, columns.kept);
  const { means } = yield* classMoments(varying, classOf, counts, columns.scaling);

  yield* warnOfMixedUnits(training, columns, false);
  const calibrated = yield* calibrateNearestMean(varying, unbounded(columns.scaling), training, means);
  // The rest of a row's group pulls the mean towards it too, so with groups these distances set no honest limit.
  const rejection = training.groupOf === null ? calibrated.rejection : null;
  return { columns, classes, counts, ...headFor(means, "euclidean", { ...calibrated, rejection }) };
}
