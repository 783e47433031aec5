import type { Dense } from "../core/dense.js";
import type { Label } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import type { Facts } from "../core/model.js";
import type { State } from "../core/save.js";
import type { View } from "../core/view.js";
import type { Likelihoods } from "../kernels/bayes.js";
import { bayesScores } from "../kernels/bayes.js";
import { softmax } from "../kernels/math.js";
import { ClassifierModel } from "./classifier-model.js";
import { loadCuts } from "./cuts.js";

/** Below this no sum over a row's columns can overflow. */
export const LARGEST_PARAMETER = 1e280;

/** The model of NaiveBayes. */
export class BayesModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  readonly #likelihoods: Likelihoods;

  constructor(facts: Facts<Options>, classes: readonly L[], likelihoods: Likelihoods) {
    super("naive-bayes", facts, classes);
    this.#likelihoods = likelihoods;
    Object.freeze(this);
  }

  protected probabilities(view: View): Dense {
    return softmax(bayesScores(view, this.#likelihoods));
  }

  protected state(): State {
    return { classes: this.classes, ...this.#likelihoods };
  }
}

export const loadNaiveBayes: Loader = (state, facts) => {
  const classes = state.field("classes").classes();
  const offsets = state.field("offsets").floats(classes.length);
  const cuts = state.field("cuts").optional((saved) => loadCuts(saved, facts.featureCount));
  const rows = facts.featureCount * (cuts === null ? 2 : cuts.columns + 1);
  const table = state.field("table").dense({ rows, columns: classes.length });
  const isBounded = (value: number): boolean => Math.abs(value) <= LARGEST_PARAMETER;
  state.require(
    offsets.every(isBounded) && table.values.every(isBounded),
    `numbers up to ${LARGEST_PARAMETER} in size`,
  );
  return new BayesModel(facts, classes, { offsets, cuts, table });
};
