import type { Classifying } from "../../../compose/wrapper-model.js";
import { addScaled, type Dense, fromMatrix, indicesWhere, rowOf, sum, zeros } from "../../../data/dense.js";
import type { Facts } from "../../../data/facts.js";
import type { Label, PredictOptions } from "../../../data/interfaces.js";
import type { View } from "../../../data/view.js";
import { type ClassPriors, reweigh } from "../../../heads/priors.js";
import { argmaxOfRows } from "../../../linalg/rows.js";
import { type Choice, frozen, type Loader } from "../../../models/base-model.js";
import { ClassifierModel, REJECTED } from "../../../models/classifier-model.js";
import type { State } from "../../../saved/save.js";
import { loadMembers, type Member, Members, type WithSteps } from "../members.js";

/** A projection with its head, or a pipeline that ends in one. */
export type MemberModel<L extends Label = Label> = WithSteps & Classifying<L>;

interface CandidateScore {
  readonly name: string;
  /** The mean Brier score of its held-out answers: 0 is perfect, and lower is better. */
  readonly brier: number;
}

interface Parts<L extends Label> {
  readonly classes: readonly L[];
  readonly members: readonly Member<MemberModel<L>>[];
  readonly candidates: readonly CandidateScore[];
}

/** The leading members are the fewest that hold this much of the weight. */
const LEADING_WEIGHT = 0.6;
/** For fewer rows, asking some members twice would cost more than it saves. */
const LEAST_ROWS_FOR_LEADERS = 100;
const ROUNDING = 1e-9;

/**
 * The model of AutoClassifier: the weighted mean of its members' probabilities. A row is rejected where the members
 * that reject it hold half of the weight.
 */
export class EnsembleModel<L extends Label, Options extends object> extends ClassifierModel<L, Options> {
  /** The heaviest first. */
  readonly members: readonly Member<MemberModel<L>>[];
  /**
   * Every one that was tried, the best first. These scores made the choice, so report those of `crossValidate` instead.
   */
  readonly candidates: readonly CandidateScore[];
  readonly #members: Members<MemberModel<L>>;
  readonly #leaders: Members<MemberModel<L>>;

  constructor(facts: Facts<Options>, { classes, members, candidates }: Parts<L>) {
    super("auto-classifier", facts, classes);
    this.#members = new Members(members);
    this.members = this.#members.list;
    const weightBefore = (place: number): number => sum(members.slice(0, place).map(({ weight }) => weight));
    this.#leaders = new Members(members.filter((_, place) => weightBefore(place) < LEADING_WEIGHT));
    this.candidates = frozen(candidates);
    Object.freeze(this);
  }

  /** @internal */
  override get priors(): ClassPriors | undefined {
    return this.members[0].model.priors;
  }

  /** @internal */
  override get choices(): Choice[] {
    return this.#members.choices;
  }

  protected probabilities(view: View): Dense {
    return this.probabilitiesUnder(view, null);
  }

  /** Each member answers under the priors. Reweighing their mean would let the least sure member decide a rare class. */
  protected override probabilitiesUnder(view: View, factors: Float64Array | null): Dense {
    return this.#sumOver(this.#members, view, factors);
  }

  #sumOver(members: Members<MemberModel<L>>, view: View, factors: Float64Array | null): Dense {
    const total = zeros(view.rows, this.classes.length);
    for (const { first, weight, last, rows } of members.inputs(view)) {
      const { values } = reweigh(fromMatrix(last.predictProba(rows)), factors);
      addScaled(total.values.subarray(first * total.columns), values, weight);
    }
    return { ...total, values: total.values.map((probability) => Math.min(1, probability)) };
  }

  /** The heaviest members go first. Where their lead is more than the others' whole weight, those need not be asked. */
  #mostProbable(view: View): Int32Array {
    const rest = 1 - sum(this.#leaders.list.map(({ weight }) => weight));
    if (this.#leaders.list.length === this.members.length || view.rows < LEAST_ROWS_FOR_LEADERS)
      return argmaxOfRows(this.probabilities(view));
    const leading = this.#sumOver(this.#leaders, view, null);
    const winners = argmaxOfRows(leading);
    const open = indicesWhere(view.rows, (row) => {
      const line = rowOf(leading, row);
      return line.some((share, own) => own !== winners[row] && line[winners[row]] - share <= rest + ROUNDING);
    });
    if (open.length === 0) return winners;
    for (const [at, winner] of argmaxOfRows(this.probabilities(view.selectRows(open))).entries())
      winners[open[at]] = winner;
    return winners;
  }

  protected override predictOptions(): readonly (keyof PredictOptions)[] {
    return ["reject"];
  }

  /** A row is rejected where the members that reject it hold at least half of the weight. */
  protected override winners(view: View, options: PredictOptions, chosen: Int32Array | null): Int32Array {
    const winners = chosen ?? this.#mostProbable(view);
    if (options.reject === undefined) return winners;
    const against = new Float64Array(view.rows);
    for (const { first, weight, last, rows } of this.#members.inputs(view)) {
      for (const [row, label] of last.predict(rows, { reject: options.reject }).entries())
        if (label === null) against[first + row] += weight;
    }
    return winners.map((winner, row) => (against[row] >= 0.5 ? REJECTED : winner));
  }

  protected override columnsRead(): ArrayLike<number> {
    return this.#members.columnsRead;
  }

  protected state(): State {
    return { classes: this.classes, members: this.#members.saved, candidates: this.candidates };
  }
}

export const loadEnsemble: Loader = (state, facts, loadChild) => {
  const classes = state.field("classes").classes();
  const members = loadMembers<MemberModel>(state.field("members"), loadChild, {
    expected: "a classifier of the same columns and classes",
    accepts: (value) => {
      const model = value as MemberModel;
      return (
        "predictProba" in model &&
        JSON.stringify(model.classes) === JSON.stringify(classes) &&
        model.featureCount === facts.featureCount
      );
    },
  });
  const candidates = state
    .field("candidates")
    .list()
    .map((item) => ({ name: item.field("name").string(), brier: item.field("brier").number(0, 2) }));
  return new EnsembleModel(facts, { classes, members, candidates });
};
