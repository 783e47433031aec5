import { type Dense, rowOf, sum } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import { BaseEstimator } from "../core/estimator.js";
import { beginFit, factsOf } from "../core/fit.js";
import type { Data, Label, Labels, RunOptions } from "../core/interfaces.js";
import type { Encoded } from "../core/labels.js";
import type { Loader } from "../core/load.js";
import type { Facts } from "../core/model.js";
import { between, checkOptions, integer, type Rules } from "../core/options.js";
import type { State } from "../core/save.js";
import type { Steps } from "../core/steps.js";
import type { View } from "../core/view.js";
import { type RuleBase, ruleScores } from "../kernels/bayes.js";
import { wordsFor } from "../kernels/states.js";
import {
  type DiscretizeOptions,
  discretizeByClass,
  discretizeRules,
  loadCuts,
  resolveDiscretizing,
} from "../preprocess/discretize.js";
import { type ClassWeight, classWeightRule, classWeights } from "./class-weight.js";
import { ProbabilityModel } from "./probability-model.js";

/** Sets of items × (64-bit words of training rows + classes): a second or two for each row that is classified. */
const MOST_WORK = 1e9;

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

const rules: Rules<AssociativeClassifierOptions> = {
  maxItems: integer(1, 8),
  minSupport: integer(1),
  minConfidence: between(0, 1),
  classWeight: classWeightRule,
  ...discretizeRules,
};

/** A lazy associative classifier: each row is judged by the rules that its own (column, state) items make. */
export class AssociativeClassifier extends BaseEstimator<Settings> {
  constructor(options?: AssociativeClassifierOptions) {
    const given = checkOptions("AssociativeClassifier", options, rules);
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
    return new AssociativeClassifierModel(factsOf(training, this.options), classes, base);
  }
}

interface Learned extends RuleBase {
  /** The columns that vary. */
  readonly columns: Int32Array;
}

export function* learnAssociative(view: View, labels: Encoded, options: Settings): Steps<Learned> {
  const { maxItems, minSupport, minConfidence, classWeight } = options;
  const discretized = yield* discretizeByClass(view, labels, options);
  const weights = classWeights(classWeight, labels.counts);
  return { ...discretized, classSizes: labels.counts, weights, maxItems, minSupport, minConfidence };
}

export function ruleProbabilities(view: View, base: Learned): Dense {
  const scores = ruleScores(view.selectColumns(base.columns), base);
  for (let row = 0; row < scores.rows; row++) {
    const line = rowOf(scores, row);
    if (sum(line) === 0) line.set(base.weights.map((weight, c) => weight * base.classSizes[c]));
    const total = sum(line);
    for (let c = 0; c < line.length; c++) line[c] /= total;
  }
  return scores;
}

function isAffordable({ planes, classSizes, maxItems }: RuleBase): boolean {
  let sets = 0;
  for (let size = 1, ofSize = 1; size <= maxItems; size++) {
    ofSize *= (planes.columns - size + 1) / size;
    sets += ofSize;
  }
  return sets * (wordsFor(planes.rows) + classSizes.length) <= MOST_WORK;
}

export class AssociativeClassifierModel<L extends Label = Label> extends ProbabilityModel<L, Settings> {
  readonly #base: Learned;

  constructor(facts: Facts<Settings>, classes: readonly L[], base: Learned) {
    super("associative", facts, classes);
    this.#base = base;
    Object.freeze(this);
  }

  protected probabilities(view: View): Dense {
    return ruleProbabilities(view, this.#base);
  }

  protected state(): State {
    const { planes, ...rest } = this.#base;
    return { classes: this.classes, planes: planes.bits, ...rest };
  }
}

export const loadAssociative: Loader = (state, facts) => {
  const classes = state.field("classes").classes();
  const columns = state.field("columns").indices(facts.featureCount);
  state.field("columns").require(columns.length > 0, "at least one column");
  const cuts = loadCuts(state.field("cuts"), columns.length);
  const classSizes = state.field("classSizes").indices(1 << 30, classes.length);
  const weights = state.field("weights").floats(classes.length);
  const isSound = classSizes.every((size, c) => size > 0 && weights[c] >= 1e-30 && weights[c] <= 1e30);
  state.require(isSound, "that of classes with rows and positive weights");
  const rows = sum(classSizes);
  const bits = state.field("planes").bytes(8 * wordsFor(rows) * cuts.values.length);
  const base = {
    columns,
    cuts,
    planes: { rows, columns: columns.length, states: cuts.columns + 1, bits },
    classSizes,
    weights,
    maxItems: state.field("maxItems").matching<number>(rules.maxItems),
    minSupport: state.field("minSupport").matching<number>(rules.minSupport),
    minConfidence: state.field("minConfidence").matching<number>(rules.minConfidence),
  };
  state.field("maxItems").require(isAffordable(base), "small enough for its columns");
  return new AssociativeClassifierModel(facts, classes, base);
};
