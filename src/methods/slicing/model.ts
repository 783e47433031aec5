import type { Matrix } from "ml-matrix";
import { type Dense, tabulate, toMatrix } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import type { Facts } from "../../data/facts.js";
import type { Classifier, Data, Generation, Label, ProbabilityOptions } from "../../data/interfaces.js";
import { flag, oneOf } from "../../data/options.js";
import { hasNoRows } from "../../data/to-view.js";
import type { View } from "../../data/view.js";
import { type ClassPriors, reweigh } from "../../heads/priors.js";
import { average } from "../../linalg/rows.js";
import { type BaseModel, dataFor, frozen, type Loader, priorsOf } from "../../models/base-model.js";
import { ClassifierModel, factorsFor } from "../../models/classifier-model.js";
import type { Saved } from "../../saved/load.js";
import { child, type State } from "../../saved/save.js";
import { paretoScores } from "./aggregate.js";

/** Ranking them takes a few seconds a class, and the time grows with the square of the rows. */
const MOST_RANKED_ROWS = 200_000;

/** Slices as lists of the caller's column numbers, in falling order of φ. */
export interface Slices {
  readonly slices: readonly (readonly number[])[];
  /** Each slice's φ: its relevance over its redundancy. */
  readonly quality: readonly number[];
}

/** The options that change how the model answers. */
interface Answering {
  readonly slicing: string;
  readonly aggregation: "average" | "pareto";
}

export function classifies(model: object, classes: readonly Label[]): boolean {
  const { predictProba, classes: known } = (model ?? {}) as Partial<Classifier>;
  const set = new Set(known?.length === classes.length ? known : []);
  return typeof predictProba === "function" && classes.every((label) => set.has(label));
}

interface Parts<L extends Label> {
  readonly classes: readonly L[];
  readonly front: readonly Slices[];
  readonly members: readonly Classifier<L>[];
  readonly history: readonly Generation[];
  /** True where φ was measured on columns that were cut with no regard to heavy tails. */
  readonly ignoresHeavyTails?: boolean;
}

/** The model of SliceAggregate. */
export class SlicedModel<L extends Label, Options extends Answering>
  extends ClassifierModel<L, Options>
  implements Slices
{
  /** Each slice's column numbers, in falling order of φ. A constant column is in none. */
  readonly slices: Slices["slices"];
  /** Each slice's φ. */
  readonly quality: Slices["quality"];
  /** Each slice's own model. It takes rows of that slice's columns alone. */
  readonly members: readonly Classifier<L>[];
  /** Under "pareto" slicing, the slicings that no other dominates, in falling order of mean φ. Otherwise null. */
  readonly front: readonly Slices[] | null;
  /** The best and the mean of the slicings' mean φ, by generation. */
  readonly history: readonly Generation[];
  readonly #ignoresHeavyTails: boolean | undefined;

  constructor(facts: Facts<Options>, { classes, front, members, history, ignoresHeavyTails }: Parts<L>) {
    super("slice-aggregate", facts, classes);
    this.slices = frozen(front[0].slices);
    this.quality = frozen(front[0].quality);
    this.members = Object.freeze(members);
    this.front = this.options.slicing === "pareto" ? frozen(front) : null;
    this.history = frozen(history);
    this.#ignoresHeavyTails = ignoresHeavyTails;
    Object.freeze(this);
  }

  /** @internal */
  override get priors(): ClassPriors | undefined {
    return priorsOf(this.members[0]);
  }

  /** The members' mean, which `predict` and `classify` use under either aggregation. */
  protected probabilities(view: View): Dense {
    return average(this.#opinions(view));
  }

  /** Under "pareto" aggregation these are ranks among the rows of this call, and a row's need not sum to 1. */
  override predictProba(X: Data, options?: ProbabilityOptions): Matrix {
    if (this.options.aggregation === "average" || hasNoRows(X)) return super.predictProba(X, options);
    const factors = factorsFor(this, options);
    const view = this.check(X);
    if (view.rows > MOST_RANKED_ROWS) {
      throw new EvofeatError(
        "LIMIT_EXCEEDED",
        `X has ${view.rows} rows, and "pareto" aggregation ranks at most ${MOST_RANKED_ROWS} in a call. ` +
          'Pass fewer, or use aggregation "average".',
      );
    }
    return toMatrix(paretoScores(this.#opinions(view).map((opinion) => reweigh(opinion, factors))));
  }

  /** Each member's probabilities, in the order of `classes`. */
  #opinions(view: View): Dense[] {
    return this.members.map((member, at) => {
      const found = member.predictProba(dataFor(member, view.selectColumns(this.slices[at])));
      const placeOf = new Map(Array.from(member.classes, (label, place) => [label, place]));
      const places = this.classes.map((label) => placeOf.get(label) as number);
      if (found?.rows === view.rows && found.columns === places.length) {
        const opinion = tabulate(view.rows, places.length, (row, column) => found.get(row, places[column]));
        if (opinion.values.every(Number.isFinite)) return opinion;
      }
      throw new EvofeatError(
        "INVALID_OPTION",
        `The classifier of slice ${at} did not give a ${view.rows} × ${places.length} Matrix of finite probabilities. ` +
          "Check its predictProba.",
      );
    });
  }

  protected override columnsRead(): number[] {
    return this.slices.flat();
  }

  protected state(): State {
    return {
      classes: this.classes,
      front: (this.front ?? [this]).map(({ slices, quality }) => ({
        slices: slices.map((columns) => Int32Array.from(columns)),
        quality: Float64Array.from(quality),
      })),
      members: this.members.map((member) => child(member, "the classifier of its slices")),
      history: this.history,
      ignoresHeavyTails: this.#ignoresHeavyTails,
    };
  }
}

function loadSlices(saved: Saved, featureCount: number): Slices {
  const lists = saved.field("slices").list();
  const slices = lists.map((list) => Array.from(list.indices(featureCount)));
  const columns = slices.flat();
  const arePartition = slices.every(({ length }) => length > 0) && new Set(columns).size === columns.length;
  saved.require(slices.length > 0 && arePartition, "slices that are not empty and share no column");
  return { slices, quality: Array.from(saved.field("quality").floats(slices.length)) };
}

export const loadSliceAggregate: Loader = (state, facts, loadChild) => {
  const { aggregation } = (facts as Facts<Answering>).options;
  state.require(
    oneOf("average", "pareto").accepts(aggregation),
    'that of a model with aggregation "average" or "pareto"',
  );
  const classes = state.field("classes").classes();
  const saved = state.field("front");
  const front = saved.list().map((member) => loadSlices(member, facts.featureCount));
  saved.require(front.length > 0, "a list of at least one slicing");
  const [{ slices }] = front;
  const members = state
    .field("members")
    .list(slices.length)
    .map((item, at) => {
      const member = loadChild(item);
      item.require(member.featureCount === slices[at].length && classifies(member, classes), "its slice's classifier");
      return member as BaseModel & Classifier;
    });
  const ignoresHeavyTails = state.field("ignoresHeavyTails").ifPresent((field) => field.matching<boolean>(flag));
  return new SlicedModel(facts, {
    classes,
    front,
    members,
    history: state.field("history").history(),
    ignoresHeavyTails,
  });
};
