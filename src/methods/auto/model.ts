import { applyStep } from "../../compose/pipeline/model.js";
import type { Classifying } from "../../compose/wrapper-model.js";
import { batches } from "../../data/batches.js";
import { type Dense, fromMatrix, joinIndices, sum, zeros } from "../../data/dense.js";
import type { Facts, Label, PredictOptions, Transformer } from "../../data/interfaces.js";
import type { View } from "../../data/view.js";
import { type ClassPriors, reweigh } from "../../heads/priors.js";
import { type BaseModel, type Choice, frozen, type Loader } from "../../models/base-model.js";
import { ClassifierModel, REJECTED } from "../../models/classifier-model.js";
import { child, type State } from "../../saved/save.js";

/** A projection with its head, or a pipeline that ends in one. */
export type MemberModel<L extends Label = Label> = BaseModel & Classifying<L> & { readonly steps?: readonly object[] };

export interface Member<L extends Label> {
  /** The representation, such as "gradients" or "roots (rbf)". */
  readonly name: string;
  /** The members' weights sum to 1. */
  readonly weight: number;
  /** It takes the same rows as the whole. */
  readonly model: MemberModel<L>;
}

interface CandidateScore {
  readonly name: string;
  /** The mean Brier score of its held-out answers: 0 is perfect, and lower is better. */
  readonly brier: number;
}

interface Parts<L extends Label> {
  readonly classes: readonly L[];
  readonly members: readonly Member<L>[];
  readonly candidates: readonly CandidateScore[];
}

/** The model of AutoClassifier: the weighted mean of its members' probabilities. */
export class EnsembleModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  /** The heaviest first. */
  readonly members: readonly Member<L>[];
  /** Every one that was tried, the best first. */
  readonly candidates: readonly CandidateScore[];
  #chains: readonly Chain<L>[] | undefined;

  constructor(facts: Facts<Options>, { classes, members, candidates }: Parts<L>) {
    super("auto-classifier", facts, classes);
    this.members = Object.freeze(members.map((member) => Object.freeze(member)));
    this.candidates = frozen(candidates);
    Object.freeze(this);
  }

  /** @internal */
  override get priors(): ClassPriors | undefined {
    return this.members[0].model.priors;
  }

  /** @internal */
  override get choices(): Choice[] {
    return this.members.map(({ name, weight }) => ({ kind: "member", name, weight }));
  }

  protected probabilities(view: View): Dense {
    return this.probabilitiesUnder(view, null);
  }

  /** Each member answers under the priors. Reweighing their mean would let the least sure member decide a rare class. */
  protected override probabilitiesUnder(view: View, factors: Float64Array | null): Dense {
    const mean = zeros(view.rows, this.classes.length);
    for (const { first, weight, last, rows } of this.#inputs(view)) {
      const { values } = reweigh(fromMatrix(last.predictProba(rows)), factors);
      for (let at = 0; at < values.length; at++) mean.values[first * mean.columns + at] += weight * values[at];
    }
    return { ...mean, values: mean.values.map((probability) => Math.min(1, probability)) };
  }

  protected override predictOptions(): readonly (keyof PredictOptions)[] {
    return ["reject"];
  }

  /** A row is rejected where the members that reject it hold at least half of the weight. */
  protected override winners(view: View, options: PredictOptions, chosen: Int32Array | null): Int32Array {
    const winners = super.winners(view, options, chosen);
    if (options.reject === undefined) return winners;
    const against = new Float64Array(view.rows);
    for (const { first, weight, last, rows } of this.#inputs(view)) {
      for (const [row, label] of last.predict(rows, { reject: options.reject }).entries())
        if (label === null) against[first + row] += weight;
    }
    return winners.map((winner, row) => (against[row] >= 0.5 ? REJECTED : winner));
  }

  /**
   * What each member's last step gets, for one batch of rows after another, so that no representation of a long table
   * is held whole. Members that begin with equal steps share their output.
   */
  *#inputs(view: View): Generator<{ first: number; weight: number; last: MemberModel<L>; rows: View }> {
    this.#chains ??= chainsOf(this.members);
    for (const { first, rows: batch } of batches(view)) {
      const outputs = new Map<number, View>();
      for (const { weight, steps, last } of this.#chains) {
        let rows = batch;
        for (const { id, step } of steps) {
          rows = outputs.get(id) ?? applyStep(rows, step);
          outputs.set(id, rows);
        }
        yield { first, weight, last, rows };
      }
    }
  }

  protected override columnsRead(): ArrayLike<number> {
    return joinIndices(this.members.map(({ model }) => model.requiredIndex));
  }

  protected state(): State {
    const members = this.members.map(({ name, weight, model }) => ({ name, weight, model: child(model, name) }));
    return { classes: this.classes, members, candidates: this.candidates };
  }
}

/** A member taken apart. Two steps have one id if they, and all steps before them, are equal. */
interface Chain<L extends Label> {
  readonly weight: number;
  readonly steps: readonly { readonly id: number; readonly step: Transformer }[];
  readonly last: MemberModel<L>;
}

function chainsOf<L extends Label>(members: readonly Member<L>[]): Chain<L>[] {
  const seen: { before: number; step: Transformer }[] = [];
  return members.map(({ weight, model }) => {
    const parts = model.steps ?? [model];
    let id = 0;
    const steps = (parts.slice(0, -1) as Transformer[]).map((step) => {
      const before = id;
      id =
        1 + seen.findIndex((other) => other.before === before && areEqual(other.step, step)) ||
        seen.push({ before, step });
      return { id, step };
    });
    return { weight, steps, last: parts.at(-1) as MemberModel<L> };
  });
}

function areEqual(a: object, b: object): boolean {
  return a === b || (a.constructor === b.constructor && JSON.stringify(a) === JSON.stringify(b));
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
