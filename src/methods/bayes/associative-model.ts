import { type Dense, rowOf, sum } from "../../data/dense.js";
import type { Facts } from "../../data/facts.js";
import type { Label } from "../../data/interfaces.js";
import { between, integer } from "../../data/options.js";
import type { View } from "../../data/view.js";
import type { ClassPriors } from "../../heads/priors.js";
import { type RuleBase, ruleScores } from "../../kernels/bayes/scores.js";
import { wordsFor } from "../../kernels/information/states.js";
import type { Loader } from "../../models/base-model.js";
import { ClassifierModel } from "../../models/classifier-model.js";
import type { State } from "../../saved/save.js";
import { loadCuts } from "../../steps/discretize/cuts.js";
import { type ClassWeight, usualPriors } from "../class-weight.js";

/** Sets of items × (64-bit words of training rows + classes): a second or two for each row that is classified. */
const MOST_WORK = 1e9;

export const ruleLimits = { maxItems: integer(1, 8), minSupport: integer(1), minConfidence: between(0, 1) };

export interface LearnedRules extends RuleBase {
  /** The columns that vary. */
  readonly columns: Int32Array;
}

export function ruleProbabilities(view: View, base: LearnedRules): Dense {
  const scores = ruleScores(view.selectColumns(base.columns), base);
  for (let row = 0; row < scores.rows; row++) {
    const line = rowOf(scores, row);
    if (sum(line) === 0) line.set(base.weights.map((weight, c) => weight * base.classSizes[c]));
    const total = sum(line);
    for (let c = 0; c < line.length; c++) line[c] /= total;
  }
  return scores;
}

export function isAffordable({ planes, classSizes, maxItems }: RuleBase): boolean {
  let sets = 0;
  for (let size = 1, ofSize = 1; size <= maxItems; size++) {
    ofSize *= (planes.columns - size + 1) / size;
    sets += ofSize;
  }
  return sets * (wordsFor(planes.rows) + classSizes.length) <= MOST_WORK;
}

/** The model of AssociativeClassifier. */
export class RuleModel<L extends Label, Options extends { readonly classWeight: ClassWeight }> extends ClassifierModel<
  L,
  Options
> {
  readonly #base: LearnedRules;

  constructor(facts: Facts<Options>, classes: readonly L[], base: LearnedRules) {
    super("associative", facts, classes);
    this.#base = base;
    Object.freeze(this);
  }

  /** @internal */
  override get priors(): ClassPriors {
    return { usual: usualPriors(this.options.classWeight), counts: this.#base.classSizes };
  }

  /** @internal It has them in bins. */
  override get holdsRows(): boolean {
    return true;
  }

  protected probabilities(view: View): Dense {
    return ruleProbabilities(view, this.#base);
  }

  protected override columnsRead(): Int32Array {
    return this.#base.columns;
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
    maxItems: state.field("maxItems").matching<number>(ruleLimits.maxItems),
    minSupport: state.field("minSupport").matching<number>(ruleLimits.minSupport),
    minConfidence: state.field("minConfidence").matching<number>(ruleLimits.minConfidence),
  };
  state.field("maxItems").require(isAffordable(base), "small enough for its columns");
  return new RuleModel(facts, classes, base);
};
