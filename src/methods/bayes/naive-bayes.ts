import { type ColumnMap, keptColumns } from "../../columns/column-map.js";
import { centreColumns } from "../../columns/varying-columns.js";
import { range, rowOf, zeros } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import { type Encoded, rowsByClass } from "../../data/labels.js";
import { between, checkOptions, oneOf, type Rules } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import type { Likelihoods } from "../../kernels/bayes/scores.js";
import { countClassStates } from "../../kernels/information/information.js";
import { surveyColumns } from "../../kernels/information/survey.js";
import { log } from "../../kernels/math.js";
import { finishFit } from "../../models/finish-fit.js";
import { stateCount } from "../../steps/discretize/cut-points.js";
import {
  type DiscretizeOptions,
  discretize,
  discretizeRules,
  resolveDiscretizing,
} from "../../steps/discretize/discretize.js";
import { type ClassWeight, classWeightRule, classWeights, usualPriors, warnOfSmallClass } from "../class-weight.js";
import { BayesModel, LARGEST_PARAMETER } from "./naive-bayes-model.js";

/** They take 800 MB. */
const MOST_PARAMETERS = 100_000_000;

/** The options of `NaiveBayes`. */
export interface NaiveBayesOptions extends DiscretizeOptions {
  /** Counts of discretised states, which is the default, or "gaussian". */
  likelihood?: "categorical" | "gaussian";
  /** Categorical: the count that is added to each state of each class. Default 1. */
  smoothing?: number;
  /** Gaussian: the least variance of a class, as a share of the column's own. Default 0.001. */
  varianceFloor?: number;
  /** "balanced" makes the priors equal. Default "none". */
  classWeight?: ClassWeight;
}

type Settings = Required<NaiveBayesOptions>;
/** What `NaiveBayes` fits. */
export type NaiveBayesModel<L extends Label = Label> = BayesModel<L, Settings>;

export const naiveBayesRules: Rules<NaiveBayesOptions> = {
  likelihood: oneOf("categorical", "gaussian"),
  smoothing: between(1e-12, 1e6),
  varianceFloor: between(1e-12, 1),
  classWeight: classWeightRule,
  ...discretizeRules,
};

/** Takes the columns to be independent within each class. */
export class NaiveBayes extends BaseEstimator<Settings> {
  constructor(options?: NaiveBayesOptions) {
    const given = checkOptions("NaiveBayes", options, naiveBayesRules);
    const defaults = { likelihood: "categorical", smoothing: 1, varianceFloor: 0.001, classWeight: "none" } as const;
    super("naive-bayes", { ...defaults, ...given, ...resolveDiscretizing("NaiveBayes", given) });
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<NaiveBayesModel<L>> {
    const training = await beginFit(X, y, run, { ungrouped: true });
    const { view, target, context } = training;
    const { classes, counts } = target;
    const { options } = this;
    if (view.columns * classes.length * (options.likelihood === "gaussian" ? 2 : options.bins) > MOST_PARAMETERS) {
      throw new EvofeatError(
        "LIMIT_EXCEEDED",
        `${view.columns} columns and ${classes.length} classes would give NaiveBayes more than ${MOST_PARAMETERS} parameters. ` +
          "Use fewer columns, classes or bins.",
      );
    }
    const columns = options.likelihood === "gaussian" ? await context.run(gaussianColumns(view)) : undefined;
    const likelihoods = await context.run(
      learnBayes(columns ? keptColumns(view, columns.kept) : view, target, options),
    );
    for (const [column, centre] of columns?.scaling.centre.entries() ?? []) {
      const means = rowOf(likelihoods.table, 2 * column);
      for (let c = 0; c < means.length; c++) means[c] -= centre;
    }
    warnOfSmallClass("NaiveBayes", training);
    const priors = { usual: usualPriors(options.classWeight), counts };
    return finishFit(training, new BayesModel(factsOf(training, options), { classes, priors, likelihoods, columns }));
  }
}

/** A squared distance from even a column's limit would outweigh the row, so a cell beyond it is read as the mean. */
function* gaussianColumns(view: View): Steps<ColumnMap> {
  const { kept, scaling } = yield* centreColumns(view);
  return {
    kept,
    scaling: { ...scaling, bounds: scaling.bounds && { ...scaling.bounds, lowVariance: range(kept.length) } },
  };
}

export function learnBayes(view: View, labels: Encoded, options: Settings): Steps<Likelihoods> {
  const priors = classWeights(options.classWeight, labels.counts).map((weight, c) => log(weight * labels.counts[c]));
  return (options.likelihood === "gaussian" ? learnGaussian : learnCategorical)(view, labels, options, priors);
}

/** A constant column has one state, whose probability is 1 in every class. */
function* learnCategorical(view: View, labels: Encoded, options: Settings, offsets: Float64Array): Steps<Likelihoods> {
  const { counts } = labels;
  const { bins, smoothing } = options;
  const { cuts, planes } = yield* discretize(view, labels, options);
  const found = yield* countClassStates(planes, counts);
  const logs = new Float64Array(counts.reduce((a, b) => Math.max(a, b)) + 1).map((_, n) => log(n + smoothing));
  const totals = Array.from({ length: bins }, (_, s) => Float64Array.from(counts, (n) => log(n + (s + 1) * smoothing)));
  const table = zeros(view.columns * bins, counts.length);
  for (let column = 0; column < view.columns; column++) {
    const states = stateCount(cuts, column);
    for (let state = 0, at = column * bins * counts.length; state < states; state++) {
      for (let c = 0; c < counts.length; c++, at++) table.values[at] = logs[found[at]] - totals[states - 1][c];
    }
    if (column % 1024 === 1023) yield;
  }
  return { offsets, cuts, table };
}

/** A constant column keeps a weight of 0. */
function* learnGaussian(
  view: View,
  { classOf, counts }: Encoded,
  options: Settings,
  offsets: Float64Array,
): Steps<Likelihoods> {
  const { deviation: overall, least, most } = yield* surveyColumns(view);
  // No deviation is below range ÷ √(2N), which stays above zero where squares of tiny values do not.
  const spread = overall.map((value, j) => Math.max(value, (most[j] - least[j]) / Math.sqrt(2 * view.rows)));
  const floor = Math.sqrt(options.varianceFloor);
  const table = zeros(2 * view.columns, counts.length);
  for (const [c, rows] of rowsByClass(classOf, counts.length).entries()) {
    const { mean, deviation } = yield* surveyColumns(view.selectRows(rows));
    for (let j = 0; j < view.columns; j++) {
      if (spread[j] === 0) continue;
      const weight = Math.min(1 / Math.max(deviation[j], floor * spread[j]), LARGEST_PARAMETER);
      table.values[2 * j * counts.length + c] = mean[j];
      table.values[(2 * j + 1) * counts.length + c] = weight;
      offsets[c] += log(weight * spread[j]);
    }
  }
  return { offsets, cuts: null, table };
}
