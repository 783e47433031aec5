import { addScaled, pickValues } from "../../../data/dense.js";
import { EvofeatError } from "../../../data/errors.js";
import { RegressionEstimator } from "../../../data/estimator.js";
import { beginRegression, factsOf } from "../../../data/fit.js";
import type { Data, Labels, RunOptions } from "../../../data/interfaces.js";
import { pick } from "../../../data/labels.js";
import { type Measured, rootMeanSquare } from "../../../data/measured.js";
import { checkOptions, type Rules } from "../../../data/options.js";
import { Random } from "../../../data/random.js";
import type { Steps } from "../../../data/steps.js";
import { fitIntervals } from "../../../heads/interval.js";
import { type Folds, regressionFolds } from "../../../held-out/folds.js";
import { inRowOrder } from "../../../held-out/regression-errors.js";
import { requireSide } from "../../../linalg/principal-axes.js";
import { finishFit } from "../../../models/finish-fit.js";
import { LinearModel } from "../../regression/model.js";
import { Ridge } from "../../regression/ridge.js";
import { type Grown, grow, type Learner, mostJudgedRows, prepare } from "../ensemble.js";
import { type AutoOptions, type AutoResolved, type AutoSettings, autoRules, autoSettings } from "../options.js";
import { errorUnit, type NumberCandidate, regressionRecipeTask } from "./candidates.js";
import { hedged } from "./hedge.js";
import { type NumberMember, regressionMembersTask } from "./members.js";
import { MeanModel, type MeanParts } from "./model.js";
import { NUMBER_RECIPES, type RegressionRecipeName } from "./recipes.js";

/** The options of `AutoRegressor`. docs/methods/automatic.md names its representations. */
export type AutoRegressorOptions = AutoOptions<RegressionRecipeName>;

/** What `AutoRegressor` fits. */
export type AutoRegressorModel = MeanModel<AutoResolved<RegressionRecipeName>>;

/** The weights are chosen again without each fold, with this part of the bags. */
const FOLD_BAGS = 1 / 3;

export const autoRegressorRules: Rules<AutoRegressorOptions> = autoRules(NUMBER_RECIPES);

const learner: Learner<RegressionRecipeName, Measured, NumberCandidate, NumberMember> = {
  recipes: NUMBER_RECIPES,
  recipeTask: regressionRecipeTask,
  membersTask: regressionMembersTask,
  lastStep: ({ options, parts }, facts) => ({
    estimator: new Ridge(options),
    model: new LinearModel("ridge", { ...facts, options }, parts),
  }),
  // Squared errors have no scale of their own, so only their ratio counts.
  farGap: 0,
};

/** Predicts a number. It tries the representations that suit the table on the same folds, and averages the best. */
export class AutoRegressor extends RegressionEstimator<AutoSettings<RegressionRecipeName>> {
  constructor(options?: AutoRegressorOptions) {
    super("auto-regressor", autoSettings(checkOptions("AutoRegressor", options, autoRegressorRules), 8));
  }

  /** Learns to predict y, which holds a finite number for each row. */
  async fit(X: Data, y: Labels<number>, run?: RunOptions): Promise<AutoRegressorModel> {
    const given = await beginRegression(X, y, run);
    requireSide(given.view);
    const prepared = await prepare(given, NUMBER_RECIPES, this.options);
    const { training, options } = prepared;
    const folds = regressionFolds(training, {
      seed: options.seed,
      mostRows: mostJudgedRows(training),
    });
    const grown = await grow(learner, prepared, folds);
    if (!grown?.members.length) {
      throw new EvofeatError(
        "INVALID_DATA",
        "No representation that was tried tells the rows apart. Check X, or the option representations.",
      );
    }
    const unit = errorUnit(folds);
    const { members, errors } = hedged(
      grown.members,
      await training.context.run(ensembleErrors(grown, folds, options)),
      training.target,
      folds,
      options.maxMembers,
    );
    const parts = {
      members: members as MeanParts["members"],
      candidates: grown.candidates
        .map(({ name, errors }) => ({ name, rmse: unit * rootMeanSquare(errors.values) }))
        .sort((a, b) => a.rmse - b.rmse),
      head: fitIntervals(errors, training.target),
    };
    return finishFit(training, new MeanModel(factsOf(training, options), parts));
  }
}

/**
 * The ensemble's held-out errors. Rows that chose the weights would give too narrow an interval, so each fold's errors are
 * under the weights that the other folds choose. The members of a long table gained from the rows outside the sample, and
 * the errors shrink as theirs did.
 */
function* ensembleErrors(
  { candidates, members, weightsBy }: Grown<NumberCandidate, NumberMember>,
  folds: Folds<Measured>,
  { bags, seed }: AutoResolved<RegressionRecipeName>,
): Steps<Float64Array> {
  const [judged, fitted] = [new Float64Array(folds.rows.length), new Float64Array(folds.rows.length)];
  for (const { weight, candidate, parts } of members) {
    addScaled(judged, candidate.errors.values, weight);
    addScaled(fitted, parts.errors, weight);
  }
  const unit = rootMeanSquare(fitted) / rootMeanSquare(judged) || 0;
  const byFold = [];
  for (const [at, { test }] of folds.folds.entries()) {
    const heldOut = new Set(pick(folds.rows, test));
    const weights = yield* weightsBy(
      (row) => !heldOut.has(row),
      Math.ceil(FOLD_BAGS * bags),
      new Random(seed, "fold bags", at),
    );
    const errors = new Float64Array(test.length);
    for (const [own, weight] of weights.entries()) {
      if (weight > 0) addScaled(errors, pickValues(candidates[own].errors.values, test), weight * unit);
    }
    byFold.push(errors);
  }
  return inRowOrder(folds, byFold);
}
