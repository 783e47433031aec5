import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf, type Training } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import { checkOptions } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import { headFor } from "../discriminant/head.js";
import { nearestMeanTemperature } from "../discriminant/nearest-mean-temperature.js";
import { classMoments } from "../kernels/columns.js";
import { keptColumns } from "../models/column-map.js";
import type { NearestMeanOptions, NearestMeanParts } from "../models/nearest-mean-model.js";
import { NearestMeanModel } from "../models/nearest-mean-model.js";
import { finishFit } from "../preprocess/finish-fit.js";
import { centreColumns } from "../preprocess/varying-columns.js";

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

  const inverseTemperature = yield* nearestMeanTemperature(varying, columns.scaling, training, means);
  return {
    columns,
    classes,
    counts,
    ...headFor(means, "euclidean", { inverseTemperature, offsets: null, rejection: null }),
  };
}
