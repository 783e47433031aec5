import { addScaled } from "../../../data/dense.js";
import type { Facts } from "../../../data/facts.js";
import type { Regressor } from "../../../data/interfaces.js";
import type { View } from "../../../data/view.js";
import { type IntervalHead, loadIntervals } from "../../../heads/interval.js";
import { type BaseModel, type Choice, frozen, intervalsOf, type Loader } from "../../../models/base-model.js";
import { RegressorModel } from "../../../models/regressor-model.js";
import type { State } from "../../../saved/save.js";
import { loadMembers, type Member, Members, type WithSteps } from "../members.js";

type MemberRegressor = WithSteps & Regressor;

interface CandidateError {
  readonly name: string;
  /** The root mean square error of its held-out answers. */
  readonly rmse: number;
}

export interface MeanParts {
  readonly members: readonly Member<MemberRegressor>[];
  readonly candidates: readonly CandidateError[];
  readonly head: IntervalHead;
}

/** The model of AutoRegressor: the weighted mean of its members' predictions. */
export class MeanModel<Options extends object> extends RegressorModel<Options> {
  /** The heaviest first. */
  readonly members: readonly Member<MemberRegressor>[];
  /** Every one that was tried, the best first. */
  readonly candidates: readonly CandidateError[];
  readonly #members: Members<MemberRegressor>;

  constructor(facts: Facts<Options>, { members, candidates, head }: MeanParts) {
    super("auto-regressor", facts, head);
    this.#members = new Members(members);
    this.members = this.#members.list;
    this.candidates = frozen(candidates);
    Object.freeze(this);
  }

  /** @internal */
  override get choices(): Choice[] {
    return this.#members.choices;
  }

  protected numbers(view: View): Float64Array {
    const mean = new Float64Array(view.rows);
    for (const { first, weight, last, rows } of this.#members.inputs(view)) {
      addScaled(mean.subarray(first), Float64Array.from(last.predict(rows)), weight);
    }
    return mean;
  }

  protected override columnsRead(): ArrayLike<number> {
    return this.#members.columnsRead;
  }

  protected state(): State {
    return { members: this.#members.saved, candidates: this.candidates, head: this.intervals };
  }
}

export const loadAutoRegressor: Loader = (state, facts, loadChild) => {
  const members = loadMembers<MemberRegressor>(state.field("members"), loadChild, {
    expected: "a regressor of the same columns",
    accepts: (model) => intervalsOf(model) !== undefined && (model as BaseModel).featureCount === facts.featureCount,
  });
  const candidates = state
    .field("candidates")
    .list()
    .map((item) => ({ name: item.field("name").string(), rmse: item.field("rmse").number(0) }));
  return new MeanModel(facts, { members, candidates, head: loadIntervals(state.field("head")) });
};
