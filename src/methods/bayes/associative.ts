import { EvofeatError } from "../../data/errors.js";
import { BaseEstimator } from "../../data/estimator.js";
import { beginFit, factsOf } from "../../data/fit.js";
import type { Data, Label, Labels, RunOptions } from "../../data/interfaces.js";
import type { Encoded } from "../../data/labels.js";
import { checkOptions, type Rules } from "../../data/options.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { finishFit } from "../../models/finish-fit.js";
import {
  type DiscretizeOptions,
  discretizeByClass,
  discretizeRules,
  resolveDiscretizing,
} from "../../steps/discretize/discretize.js";
import { type ClassWeight, classWeightRule, classWeights, warnOfSmallClass } from "../class-weight.js";
import { isAffordable, type LearnedRules, RuleModel, ruleLimits } from "./associative-model.js";

/** The options of `AssociativeClassifier`. */
export interface AssociativeClassifierOptions extends DiscretizeOptions {
  /** The most (column, state) items in a rule. From 1 to 8. Default 2. */
  maxItems?: number;
  /** The matching rows of its own class that a rule needs. Default 1. */
  minSupport?: number;
  /** The share of a rule's matching rows that must be of its class. Default 0.001. */
  minConfidence?: number;
  /** "balanced" weighs each class's rows by the inverse of their number. Default "none". */
  classWeight?: ClassWeight;
}

type Settings = Required<AssociativeClassifierOptions>;
/** What `AssociativeClassifier` fits. */
export type AssociativeClassifierModel<L extends Label = Label> = RuleModel<L, Settings>;

export const associativeRules: Rules<AssociativeClassifierOptions> = {
  ...ruleLimits,
  classWeight: classWeightRule,
  ...discretizeRules,
};

/**
 * A lazy associative classifier: each row is judged by the rules that its own (column, state) items make. A class
 * scores the mean confidence of its rules. The model holds the training rows, in bins.
 */
export class AssociativeClassifier extends BaseEstimator<Settings> {
  constructor(options?: AssociativeClassifierOptions) {
    const given = checkOptions("AssociativeClassifier", options, associativeRules);
    const defaults = { maxItems: 2, minSupport: 1, minConfidence: 0.001, classWeight: "none" } as const;
    super("associative", { ...defaults, ...given, ...resolveDiscretizing("AssociativeClassifier", given) });
  }

  /** Learns to tell the classes of y apart. */
  async fit<L extends Label>(X: Data, y: Labels<L>, run?: RunOptions): Promise<AssociativeClassifierModel<L>> {
    const training = await beginFit(X, y, run, { ungrouped: true });
    const { view, context, target } = training;
    const { classes } = target;
    const base = await context.run(learnAssociative(view, target, this.options));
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
