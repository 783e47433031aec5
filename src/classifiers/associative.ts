import { EvofeatError } from "../core/errors.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import type { Encoded } from "../core/labels.js";
import { checkOptions, type Rules } from "../core/options.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import type { LearnedRules } from "../models/rule-model.js";
import { isAffordable, RuleModel, ruleLimits } from "../models/rule-model.js";
import {
  type DiscretizeOptions,
  discretizeByClass,
  discretizeRules,
  resolveDiscretizing,
} from "../preprocess/discretize.js";
import { finishFit } from "../preprocess/finish-fit.js";
import { type ClassWeight, classWeightRule, classWeights, warnOfSmallClass } from "./class-weight.js";

export interface AssociativeClassifierOptions extends DiscretizeOptions {
  /** The most (column, state) items in a rule. */
  maxItems?: number;
  /** The matching rows of its own class that a rule needs. */
  minSupport?: number;
  minConfidence?: number;
  /** "balanced" weighs each class's rows by the inverse of their number. */
  classWeight?: ClassWeight;
}

type Settings = Required<AssociativeClassifierOptions>;
export type AssociativeClassifierModel<L extends Label = Label> = RuleModel<L, Settings>;

export const associativeRules: Rules<AssociativeClassifierOptions> = {
  ...ruleLimits,
  classWeight: classWeightRule,
  ...discretizeRules,
};

/** A lazy associative classifier: each row is judged by the rules that its own (column, state) items make. */
export class AssociativeClassifier extends BaseEstimator<Settings> {
  constructor(options?: AssociativeClassifierOptions) {
    const given = checkOptions("AssociativeClassifier", options, associativeRules);
    const defaults = { maxItems: 2, minSupport: 1, minConfidence: 0.001, classWeight: "none" } as const;
    super("associative", { ...defaults, ...given, ...resolveDiscretizing("AssociativeClassifier", given) });
  }

  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<AssociativeClassifierModel<L>> {
    const training = await beginFit(X, y, run);
    const { view, context, classes } = training;
    const base = await context.run(learnAssociative(view, training, this.options));
    if (!isAffordable(base)) {
      throw new EvofeatError(
        "LIMIT_EXCEEDED",
        `With maxItems ${base.maxItems}, ${base.columns.length} columns, ${view.rows} rows and ${classes.length} classes, ` +
          "AssociativeClassifier would take seconds for each row that it classifies. " +
          "Lower maxItems, or give it fewer columns with MRMR or SliceAggregate.",
      );
    }
    warnOfSmallClass("AssociativeClassifier", training);
    return finishFit(training, new RuleModel(factsOf(training, this.options), classes, base));
  }
}

export function* learnAssociative(view: View, labels: Encoded, options: Settings): Steps<LearnedRules> {
  const { maxItems, minSupport, minConfidence, classWeight } = options;
  const discretized = yield* discretizeByClass(view, labels, options);
  const weights = classWeights(classWeight, labels.counts);
  return { ...discretized, classSizes: labels.counts, weights, maxItems, minSupport, minConfidence };
}
