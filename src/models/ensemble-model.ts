import { batches } from "../core/batches.js";
import type { Dense } from "../core/dense.js";
import { fromMatrix, sum, zeros } from "../core/dense.js";
import type { Label, PredictOptions } from "../core/interfaces.js";
import type { Loader } from "../core/load.js";
import type { BaseModel, Facts } from "../core/model.js";
import { frozen } from "../core/model.js";
import type { State } from "../core/save.js";
import { child } from "../core/save.js";
import type { View } from "../core/view.js";
import { ClassifierModel, REJECTED } from "./classifier-model.js";
import type { Classifying } from "./wrapper-model.js";

/** A DEFE model, or a pipeline that ends in one. */
export type MemberModel<L extends Label = Label> = BaseModel & Classifying<L> & { readonly steps?: readonly object[] };

export interface Member<L extends Label> {
  /** The representation, such as "gradients" or "roots (rbf)". */
  readonly name: string;
  /** The members' weights sum to 1. */
  readonly weight: number;
  /** It takes the same rows as the whole. */
  readonly model: MemberModel<L>;
}

interface Tried {
  readonly name: string;
  /** The mean Brier score of its held-out answers: 0 is perfect, and lower is better. */
  readonly brier: number;
}

interface Parts<L extends Label> {
  readonly classes: readonly L[];
  readonly members: readonly Member<L>[];
  readonly candidates: readonly Tried[];
}

/** The model of AutoClassifier: the weighted mean of its members' probabilities. */
export class EnsembleModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  /** The heaviest first. */
  readonly members: readonly Member<L>[];
  /** Every one that was tried, the best first. */
  readonly candidates: readonly Tried[];

  constructor(facts: Facts<Options>, { classes, members, candidates }: Parts<L>) {
    super("auto-classifier", facts, classes);
    this.members = Object.freeze(members.map((member) => Object.freeze(member)));
    this.candidates = frozen(candidates);
    Object.freeze(this);
  }

  protected probabilities(view: View): Dense {
    const mean = zeros(view.rows, this.classes.length);
    // In batches, so that no member's representation of a long table is held whole.
    for (const { first, rows } of batches(view)) {
      for (const { weight, model } of this.members) {
        const { values } = fromMatrix(model.predictProba(rows));
        for (let at = 0; at < values.length; at++) mean.values[first * mean.columns + at] += weight * values[at];
      }
    }
    return { ...mean, values: mean.values.map((probability) => Math.min(1, probability)) };
  }

  protected override predictOptions(): readonly (keyof PredictOptions)[] {
    return ["reject"];
  }

  /** A row is rejected where the members that reject it hold at least half of the weight. */
  protected override winners(view: View, options: PredictOptions): Int32Array {
    const winners = super.winners(view, options);
    if (options.reject === undefined) return winners;
    const against = new Float64Array(view.rows);
    for (const { weight, model } of this.members) {
      for (const [row, label] of model.predict(view, options).entries()) if (label === null) against[row] += weight;
    }
    return winners.map((winner, row) => (against[row] >= 0.5 ? REJECTED : winner));
  }

  protected override columnsRead(): ArrayLike<number> {
    return this.members.flatMap(({ model }) => model.requiredColumns);
  }

  protected state(): State {
    const members = this.members.map(({ name, weight, model }) => ({ name, weight, model: child(model, name) }));
    return { classes: this.classes, members, candidates: this.candidates };
  }
}

export const loadEnsemble: Loader = (state, facts, loadChild) => {
  const classes = state.field("classes").classes();
  const saved = state.field("members");
  const members = saved.list().map((item) => {
    const model = loadChild(item.field("model")) as MemberModel;
    const hasClasses = "predictProba" in model && JSON.stringify(model.classes) === JSON.stringify(classes);
    item.require(
      hasClasses && model.featureCount === facts.featureCount,
      "a classifier of the same columns and classes",
    );
    return { name: item.field("name").string(), weight: item.field("weight").number(0, 1), model };
  });
  saved.require(Math.abs(sum(members.map(({ weight }) => weight)) - 1) < 1e-9, "members whose weights sum to 1");
  const candidates = state
    .field("candidates")
    .list()
    .map((item) => ({ name: item.field("name").string(), brier: item.field("brier").number(0, 2) }));
  return new EnsembleModel(facts, { classes, members, candidates });
};
